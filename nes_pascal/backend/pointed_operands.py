"""Lets an operation read its operand through a pointer, so that what is in A can stay there."""

from collections import Counter

from nes_pascal.backend.arithmetic import MNEMONICS
from nes_pascal.backend.machine import A, Indirect, Native, Y
from nes_pascal.ir.model import Block, Cell, Element, Op, Operand, Routine, Storage, may_change
from nes_pascal.ir.operations import COMMUTATIVE, Kind
from nes_pascal.ir.renaming import is_local

WINDOW = 24  # operations that a load may be put off for
_IN_RAM = (Storage.GLOBAL, Storage.FRAME)  # a table that is split over banks can only be loaded


def use_pointed_operands(routine: Routine) -> None:
    if not (blocks := [each for each in routine.blocks if any(map(_loaded_by, each.ops))]):
        return
    reads = Counter(each for op in routine.ops() for each in (*op.a, *op.b, *op.subscripts()))
    for block in blocks:
        ops, block.ops = block.ops, []
        for op in ops:
            sets_the_branch = op is ops[-1] and block.exit.kind is Kind.NO_CARRY
            is_fit = op.kind in MNEMONICS and len(op.dst) == 1 and not sets_the_branch
            found = _take_load(block.ops, op, op.kind in COMMUTATIVE, reads) if is_fit else None
            block.ops += _fused(op, *found) if found else [op]
        if block.exit.kind in (Kind.EQUAL, Kind.LESS) and len(block.exit.a) == 1:
            _fuse_test(block, reads)


def _loaded_by(op: Op) -> Indirect | None:
    is_a_load = isinstance(op.callee, Native) and op.callee.signature.mnemonic == "lda"
    return op.callee.signature.indirect if is_a_load and isinstance(op.callee, Native) else None


def _take_load(
    before: list[Op], user: Op, commutes: bool, reads: Counter[Operand]
) -> tuple[Op, Operand] | None:
    """Removes the load of one operand from the ops `before`. Gives it, and the other operand."""
    recent = before[-WINDOW:]
    makers = {place: position for position, op in enumerate(recent) for place in op.dst}
    (a,), (b,) = user.a, user.b
    if commutes and not (a in makers and b in makers):
        return None  # the load can simply come first
    for loaded, other in sorted([(b, a), (a, b)][: 1 + commutes], key=lambda p: _age(p[0], makers)):
        if isinstance(loaded, int | Element) or isinstance(other, int) or loaded not in makers:
            continue
        load, *since = recent[makers[loaded] :]
        if is_local(loaded) and reads[loaded] == 1 and _can_wait(load, since):
            before.remove(load)
            return load, other
    return None


def _age(operand: Operand, makers: dict[Cell | Element, int]) -> int:
    return -1 if isinstance(operand, int) else makers.get(operand, -1)


def _can_wait(load: Op, since: list[Op]) -> bool:
    if not (source := _loaded_by(load)) or source.array.volatile:
        return False
    variable, (index,) = source.array.variable, load.a
    if not variable or variable.storage not in _IN_RAM or getattr(index, "volatile", False):
        return False
    for op in since:
        if op.callee and not (isinstance(op.callee, _Fused) or _loaded_by(op)):
            return False
        for place in op.dst:
            is_element = isinstance(place, Element) and place.array is source.array
            is_pointer = isinstance(place, Cell) and place.variable is source.pointer
            if is_element or is_pointer or may_change(place, index):
                return False
    return True


class _Fused(Native):
    """It works on A and on the byte that a load would have read."""

    def __init__(self, mnemonic: str, load: Op) -> None:
        super().__init__("", mnemonic)
        assert load.callee
        self.reads = load.callee.reads
        signature = self.signature
        signature.indirect, signature.takes = _loaded_by(load), [Y, A]
        signature.sets_flags = mnemonic != "cmp"
        signature.clobbers = (A,) if signature.sets_flags else ()
        signature.returns = [*signature.clobbers]


def _fused(op: Op, load: Op, other: Operand) -> list[Op]:
    callee = _Fused(MNEMONICS[op.kind], load)
    if op.kind in (Kind.ADD, Kind.SUB):
        callee.signature.carry = int(op.kind is Kind.SUB)
        callee.signature.keeps_carry = op.exact
    result = op.dst if isinstance(op.dst[0], Cell) else (Cell(),)
    call = Op(Kind.CALL, result, (*load.a, other), (), op.at, callee)
    return [call] if result is op.dst else [call, Op(Kind.COPY, op.dst, result, (), op.at)]


def _fuse_test(block: Block, reads: Counter[Operand]) -> None:
    test = block.exit
    if not (found := _take_load(block.ops, test, test.kind is Kind.EQUAL, reads)):
        return
    load, other = found
    if test.kind is Kind.EQUAL:
        test.a, test.b = (difference := Cell(),), (0,)
        block.ops += _fused(Op(Kind.XOR, (difference,), at=test.at), load, other)
    else:
        block.ops.append(Op(Kind.CALL, (), (*load.a, other), (), test.at, _Fused("cmp", load)))
        block.exit = Op(Kind.NO_CARRY, at=test.at)
