"""Instruction selection: a narrow beam search through each block, in order.

A block starts from what all the edges into it leave in the registers. A loop's header cannot wait
to hear from its latches, so it makes a contract instead: its pins. Every edge into it then loads
whatever is missing.
"""

from collections.abc import Callable
from typing import NamedTuple

from nes_pascal.backend import branches, calls, inline_assembly
from nes_pascal.backend.arithmetic import RULES
from nes_pascal.backend.fusions import Fusions
from nes_pascal.backend.legalize import legalize
from nes_pascal.backend.machine import (
    REGISTER_BITS,
    A,
    C,
    Home,
    Inline,
    MachineBlock,
    MachineRoutine,
    Signature,
    X,
    Y,
)
from nes_pascal.backend.pins import Pins, choose_pins, keeps_a, subscripts_of
from nes_pascal.backend.state import Context, State, cheapest
from nes_pascal.ir.liveness import Liveness
from nes_pascal.ir.loops import PASSES, block_weights, find_loops, frequencies
from nes_pascal.ir.model import Block, Callee, Cell, Routine
from nes_pascal.ir.operations import BRANCHES, Kind
from nes_pascal.ir.renaming import is_local


class Effort(NamedTuple):
    width: int
    cycle_cost: int
    byte_cost: int


COLD, HOT, HOT_BUT_SMALL = Effort(2, 1, 2), Effort(5, 4, 1), Effort(5, 1, 4)


class Edge(NamedTuple):
    source: MachineBlock
    way: int
    state: State


class Selection:
    def __init__(
        self,
        routine: Routine,
        every_global: int,
        signature_of: Callable[[Callee], Signature],
        weight: int,
        for_speed: bool,
        result_homes: list[Home],
    ) -> None:
        legalize(routine, signature_of, result_homes)
        self.routine, self.fusions = routine, Fusions(routine)
        self.signature_of = signature_of
        self.hot = HOT if for_speed else HOT_BUT_SMALL
        self.result = MachineRoutine(routine)
        self.result.signature.returns = result_homes
        liveness, loops = Liveness(routine, every_global), find_loops(routine)
        self.weights = block_weights(routine, loops, weight)
        self.live = {block: liveness.through(block) for block in routine.blocks}
        live_in = {block: live[0] for block, live in self.live.items()}
        self.contracts = choose_pins(loops, frequencies(routine, loops), live_in, signature_of)
        for header, pins in self.contracts.items():
            for op in filter(None, map(self.fusions.replaced.get, header.ops[:2])):
                if op.kind is Kind.ADD_WITH_CARRY and is_local(flag := op.b[1]):
                    pins.update({C: flag} if flag.bit & live_in[header] else {})
        self.pins = {b: self.contracts[head] for head, loop in loops.items() for b in loop.blocks}
        self.context = Context()
        self.context.carries = self.fusions.carries
        for op in routine.ops():
            for cell in subscripts_of(op, signature_of):
                self.context.subscripts |= cell.bit
        self.subscripts = self.context.subscripts
        self.code = {block: MachineBlock(self.weights[block]) for block in routine.blocks}
        self.detours: dict[MachineBlock, list[MachineBlock]] = {}
        self.arriving: dict[Block, list[Edge]] = {block: [] for block in routine.blocks}
        self.flags_at_returns: list[bool] = []

    def run(self) -> MachineRoutine:
        for block in self.routine.blocks:
            self.compile_block(block)
        for block, code in self.code.items():
            self.result.made_from[block] = [code, *self.detours.get(code, ())]
            self.result.blocks += self.result.made_from[block]
        signature = self.result.signature
        signature.sets_flags = bool(signature.returns) and all(self.flags_at_returns)
        return self.result

    def compile_block(self, block: Block) -> None:
        context, live = self.context, self.live[block]
        effort = self.hot if self.weights[block] >= PASSES else COLD
        context.set_prices(effort.cycle_cost, effort.byte_cost)
        context.live = live[0]
        states = [self.join(block) if self.arriving[block] else self.entry()]
        ahead = [self.contracts[target] for target in block.targets if target in self.contracts]
        context.pins = ahead[0] if ahead else self.pins.get(block, {})
        context.subscripts = self.subscripts | sum(
            {cell.bit for cell in _indexes(context.pins).values()}
        )
        for op, context.live in zip(block.ops, live[1:], strict=False):
            context.at = op.at
            context.replaced = op.dst[0].bit if len(op.dst) == 1 and is_local(op.dst[0]) else 0
            if ahead and op is block.ops[-1] and op.dst == block.exit.a and not op.callee:
                # Loading them between a count and its test would spoil the flags.
                others = {r: cell for r, cell in context.pins.items() if cell not in op.dst}
                states += [_load_pins(each.fork(), others) for each in states]
            if isinstance(op.callee, Inline):
                states = [inline_assembly.select(each, op, op.callee) for each in states]
            elif op.callee:
                signature = self.signature_of(op.callee)
                states = [done for each in states for done in calls.call(each, op, signature)]
            elif op not in self.fusions.left_out:
                fused = self.fusions.replaced.get(op, op)
                states = [done for each in states for done in RULES[fused.kind](each, fused)]
            states = cheapest(states, effort.width)
        context.at = self.code[block].at = block.exit.at
        context.live, context.replaced = live[-1], 0
        self.leave(block, states)

    def entry(self) -> State:
        state, parameters = State(self.context), self.routine.parameters
        self.context.at = self.routine.at
        homes = calls.choose_homes(parameters, self.context.live, self.subscripts)
        self.result.signature.takes = homes
        for cell, home in zip(parameters, homes, strict=True):
            if isinstance(home, int):
                state.store(home, cell)
        return state

    def join(self, block: Block) -> State:
        edges = self.arriving[block]
        if block in self.contracts:
            state = State(self.context)
            for edge in edges:
                self.conform(edge, self.contracts[block])
            for register, cell in self.contracts[block].items():
                state.holds[register] = (cell,)
                state.unsaved |= cell.bit if isinstance(cell, Cell) and not cell.variable else 0
            return state
        wanted = self.pins.get(block, {}) if keeps_a(block) else _indexes(self.pins.get(block, {}))
        for register, cell in wanted.items() if len(edges) > 1 else ():
            if isinstance(cell, int) or register == C:
                continue
            lacking = [edge for edge in edges if cell not in edge.state.holds[register]]
            cheap = len(lacking) < len(edges) and not any(edge.source.branch for edge in lacking)
            for edge in lacking if cheap and cell.bit & self.context.live else ():
                self.conform(edge, {register: cell})
        state = edges[0].state.fork()
        for edge in edges[1:]:
            state.meet(edge.state)
        return state

    def conform(self, edge: Edge, pins: Pins) -> None:
        source = edge.source
        self.context.at = source.at
        if not (loads := _load_pins(edge.state, pins).take_code()):
            return
        if source.branch:
            detour = MachineBlock(min(source.weight, source.targets[edge.way].weight))
            detour.targets, source.targets[edge.way] = [source.targets[edge.way]], detour
            self.detours.setdefault(source, []).append(detour)
            source = detour
        source.code += loads

    def leave(self, block: Block, states: list[State]) -> None:
        code, op = self.code[block], block.exit
        if op.kind is Kind.RETURN:
            homes = self.result.signature.returns
            states = [done for each in states for done in calls.arrange(each, homes, op.a)]
            code.exit_reads = sum(REGISTER_BITS[home] for home in homes if isinstance(home, int))
        ways = [(state, "") for state in states]
        if op.kind is Kind.NO_CARRY:
            ways = [(state, "bcc") for state in states]
        elif op.kind in BRANCHES:
            if any(self.contracts.get(target) for target in block.targets):
                states += [_load_pins(state.fork(), self.context.pins) for state in states]
            test = self.fusions.replaced.get(op, op)
            ways = [way for state in states for way in branches.test(state, test)]
        state, code.branch = min(ways, key=lambda way: self.final_rank(block, *way))
        code.code = state.take_code()
        code.targets = [self.code[target] for target in block.targets]
        if op.kind is Kind.RETURN:
            self.flags_at_returns.append(state.flags == A)
        elif op.kind is Kind.HALT and not any(o.callee and o.callee.halts for o in block.ops[-1:]):
            forever = MachineBlock(1)
            code.exit_reads = self.live[block][-2]
            code.targets = forever.targets = self.detours[code] = [forever]
        for way, target in enumerate(block.targets):
            onward = branches.along_edge(state, op, code.branch, way == 0) if code.branch else state
            edge = Edge(code, way, onward)
            if target in self.contracts and (target is block or self.code[target].targets):
                self.conform(edge, self.contracts[target])
            else:
                self.arriving[target].append(edge)

    def final_rank(self, block: Block, state: State, branch: str) -> int:
        missing = sum(
            cell not in state.holds[register]
            for target in block.targets
            for register, cell in self.contracts.get(target, {}).items()
        )
        detour = 2 if missing and branch else 0
        stored = 0  # what goes round a loop in memory has to be stored after all
        for target in (each for each in block.targets if each in self.contracts):
            held = sum({c.bit for c in self.contracts[target].values() if isinstance(c, Cell)})
            stored = (state.unsaved & self.live[target][0] & ~held).bit_count()
        return state.rank() + (missing + detour + 2 * stored) * self.context.access_cost


def _indexes(pins: Pins) -> dict[int, Cell]:
    return {r: cell for r, cell in pins.items() if r in (X, Y) and isinstance(cell, Cell)}


def _load_pins(state: State, pins: Pins) -> State:
    for register, cell in sorted(pins.items(), reverse=True):  # A last, as others may pass through
        state.load(register, cell)
    return state
