"""One way of having compiled a block so far: its code, its cost and what the registers hold.

Every result is stored as soon as it is computed, so memory is always right and any register may
be overwritten at any time. A store that nothing reads is removed later. Until something does need
it, a local's store is therefore `unsaved`: written down but not yet paid for.

A method that returns states uses up `self`; `fork` it first to try something else as well.
"""

from __future__ import annotations

from nes_pascal.backend.machine import (
    CARRY,
    NAMES,
    NZ,
    OPCODES,
    REGISTERS,
    A,
    C,
    Indirect,
    Instruction,
    Signature,
    X,
    Y,
)
from nes_pascal.backend.modes import Mode
from nes_pascal.diagnostics import Position
from nes_pascal.ir.model import Cell, Element, Operand, Place, may_change

Trail = tuple[Instruction, "Trail"] | None  # the code, last instruction first

# Memory is laid out later, by how the code uses it. Until then, cells count as in the zero page.
_LIKELY_MODES: dict[type, Mode] = {
    type(None): Mode.IMPLIED,
    int: Mode.IMMEDIATE,
    bool: Mode.IMMEDIATE,
    Cell: Mode.ZERO_PAGE,
    Element: Mode.ABSOLUTE_X,
    Indirect: Mode.INDIRECT_Y,
    Signature: Mode.ABSOLUTE,
}


class Context:
    """What all the states of one search share."""

    def __init__(self) -> None:
        self.cycle_cost = self.byte_cost = self.access_cost = 0
        self.live = 0  # after the current operation
        self.replaced = 0  # the cells that it gives new values
        self.at: Position | None = None
        self.carries: set[Operand] = set()  # the cells that are worth having in the carry
        self.subscripts = 0  # the cells that are worth having in X or Y
        self.pins: dict[int, Cell | int] = {}

    def set_prices(self, cycle: int, byte: int) -> None:
        self.cycle_cost, self.byte_cost, self.access_cost = cycle, byte, 3 * cycle + 2 * byte


class State:
    __slots__ = ("carry", "code", "compared", "context", "cost", "flags", "holds", "unsaved")

    def __init__(self, context: Context) -> None:
        self.context = context
        self.holds: list[tuple[Operand, ...]] = [(), (), (), ()]
        self.flags: int | Place | None = None  # the register or place that N and Z describe
        self.compared: tuple[Operand, Operand] | None = None  # what Z and C describe
        self.carry: int | None = None
        self.unsaved = 0
        self.cost = 0
        self.code: Trail = None

    def fork(self) -> State:
        other = State.__new__(State)
        other.context, other.holds, other.flags = self.context, self.holds[:], self.flags
        other.compared, other.carry, other.unsaved = self.compared, self.carry, self.unsaved
        other.cost, other.code = self.cost, self.code
        return other

    def take_code(self) -> list[Instruction]:
        code = []
        while self.code:
            instruction, self.code = self.code
            code.append(instruction)
        self.cost = 0
        return code[::-1]

    def meet(self, other: State) -> None:
        pairs = zip(self.holds, other.holds, strict=True)
        self.holds = [tuple([each for each in mine if each in theirs]) for mine, theirs in pairs]
        self.flags = self.flags if self.flags == other.flags else None
        self.compared = self.compared if self.compared == other.compared else None
        self.carry = self.carry if self.carry == other.carry else None
        self.unsaved |= other.unsaved

    def register_of(self, value: Operand) -> int | None:
        for register in REGISTERS:
            if value in self.holds[register]:
                return register
        return None

    def flags_describe(self, value: Operand) -> bool:
        if isinstance(self.flags, int):
            return value in self.holds[self.flags]
        return self.flags == value

    def emit(
        self,
        mnemonic: str,
        operand: Operand | Indirect | Signature | None = None,
        register: int = A,
        skip: str = "",
    ) -> None:
        """Adds an instruction. Saying what it leaves in a register is up to the caller."""
        context, opcode = self.context, OPCODES[mnemonic]
        self.code = Instruction(mnemonic, operand, register, skip, context.at), self.code
        mode = _LIKELY_MODES[type(operand)]
        cycles = mode.cycles + 2 * (opcode.loads and opcode.stores)
        self.cost += cycles * context.cycle_cost + (mode.size + 2 * bool(skip)) * context.byte_cost
        if opcode.loads and isinstance(operand, Cell) and operand.bit & self.unsaved:
            self.pay_for(operand)
        if opcode.writes & (NZ | CARRY):
            self.compared = None
            if opcode.writes & NZ:
                self.flags = None
            if opcode.writes & CARRY:
                self.carry, self.holds[C] = None, ()

    def pay_for(self, cell: Cell) -> None:
        self.unsaved &= ~cell.bit
        self.cost += self.context.access_cost

    def overwrite(self, register: int, values: tuple[Operand, ...] = ()) -> None:
        """The last instruction has changed a register, and set the flags from it."""
        lost, self.holds[register], self.flags = self.holds[register], values, register
        if needed := self.unsaved & self.context.live & ~self.context.replaced:
            for each in lost:
                if isinstance(each, Cell) and each.bit & needed and self.register_of(each) is None:
                    self.pay_for(each)

    def forget(self, place: Place) -> None:
        """The place is being written."""
        for register, values in enumerate(self.holds):
            if values:
                self.holds[register] = tuple([v for v in values if not may_change(place, v)])
        if self.flags is not None and may_change(place, self.flags):
            self.flags = None
        if self.compared and any(may_change(place, each) for each in self.compared):
            self.compared = None

    def forget_regions(self, written: int) -> None:
        self.holds = [tuple([v for v in held if _survives(v, written)]) for held in self.holds]

    def set_carry(self, value: int) -> None:
        if self.carry != value:
            self.emit("sec" if value else "clc")
            self.carry = value

    def knows_carry(self, value: int) -> None:
        """The last instruction leaves it so."""
        assert self.code
        self.carry, self.code = value, (self.code[0]._replace(carry=value), self.code[1])

    def address(
        self, operand: Operand, allowed: tuple[int, ...] = (X, Y), locked: tuple[int, ...] = ()
    ) -> list[tuple[State, int]]:
        """Ways to have an operand's subscript, if it has one, in an index register."""
        if not isinstance(operand, Element) or not (subscript := operand.subscript):
            return [(self, A)]
        for register in allowed:
            if subscript in self.holds[register]:
                return [(self, register)]
        free = [register for register in allowed if register not in locked]
        return [(each, r) for r in free for each in self.fork().load(r, subscript)]

    def load(self, register: int, value: Operand, locked: tuple[int, ...] = ()) -> list[State]:
        """Ways to have a value in a register, leaving the locked ones and the carry alone."""
        if value in (holds := self.holds)[register]:
            return [self]
        if register == C:
            self.load(A, value)
            self.emit("lsr a")
            self.overwrite(A)
            self.holds[C] = (value,)
            return [self]
        name = NAMES[register]
        for source in (X, Y) if register == A else (A,):
            if value in holds[source]:
                self.emit(f"t{NAMES[source]}{name}")
                self.overwrite(register, holds[source])
                return [self]
        if (
            register != A
            and value in (other := holds[X + Y - register])
            and isinstance(other[0], int)
        ):
            self.emit(f"ld{name}", other[0])
            self.overwrite(register, other)
            return [self]
        if isinstance(value, int) and register != A:
            for step, before in (("in", value - 1), ("de", value + 1)):
                if before & 255 in holds[register]:
                    self.emit(step + name)
                    self.overwrite(register, (value,))
                    return [self]
        known = (value,) if isinstance(value, int) or not value.volatile else ()
        states = []
        if register != A and A not in locked and isinstance(value, Element) and value.subscript:
            for state in self.fork().load(A, value, locked):
                state.emit(f"ta{name}")
                state.overwrite(register, known)
                states.append(state)
        for state, index in self.address(value, ((X, Y), (Y,), (X,))[register], locked):
            state.emit(f"ld{name}", value, index)
            state.overwrite(register, known)
            states.append(state)
        return states

    def store(self, register: int, place: Place) -> list[State]:
        if register != A and isinstance(place, Element) and place.subscript:
            self.emit(f"t{NAMES[register]}a")
            self.overwrite(A, self.holds[register])
            register = A
        states = []
        for state, index in self.address(place):
            cost, values = state.cost, state.holds[register]
            equal = [r for r in REGISTERS if r == register or (values and values == state.holds[r])]
            state.emit(f"st{NAMES[register]}", place, index)
            state.forget(place)
            if not place.volatile:
                for each in equal:
                    state.holds[each] = (*state.holds[each][-3:], place)
            if isinstance(place, Cell) and not place.variable:
                state.cost, state.unsaved = cost, state.unsaved | place.bit
            states.append(state)
        return states

    def modify(self, mnemonic: str, place: Place, skip: str = "", times: int = 1) -> list[State]:
        """Ways to change a place where it stands in memory."""
        states = []
        for state, index in self.address(place, (X,)):
            if skip and index != A and state is not self:
                continue  # loading the subscript has spoilt the flags
            for _ in range(times):
                state.emit(mnemonic, place, index, skip)
            state.forget(place)
            state.flags = None if skip or place.volatile else place
            states.append(state)
        return states

    def rank(self) -> int:
        """The cost, less what the index registers are likely to save."""
        context, saving = self.context, 0
        for register in (X, Y):
            pin, best = context.pins.get(register), 0
            for each in self.holds[register]:
                if isinstance(each, Cell) and each.bit & context.live:
                    best = max(
                        best, 3 if each is pin else 2 if each.bit & context.subscripts else 0
                    )
            saving += best
        return 2 * self.cost - saving * context.access_cost


def _survives(value: Operand, written: int) -> bool:
    if isinstance(value, Element):
        return not (value.array.bit | (value.subscript.bit if value.subscript else 0)) & written
    return isinstance(value, int) or not value.bit & written


def cheapest(states: list[State], width: int) -> list[State]:
    """The best few that differ in what they leave in the registers."""
    if len(states) == 1:
        return states
    kept: list[State] = []
    for state in sorted(states, key=State.rank):
        if all(state.holds != other.holds or state.flags != other.flags for other in kept):
            kept.append(state)
            if len(kept) == width:
                break
    return kept
