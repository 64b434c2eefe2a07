"""Joins the lines of an `asm` statement with its labels, and counts its slowest way."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from nes_pascal.backend.modes import LABEL, Line, Mode, hop
from nes_pascal.cartridge.code import OPPOSITE
from nes_pascal.cartridge.instructions import BRANCHES, OPCODES, TAKEN_IF_SET

MAX_STATES = 60_000
DMA_PORT, DMA_CYCLES = "a:$4014", 514
_FOLLOWED_FLAGS = "nzc"


def in_reach(lines: list[Line], targets: list[int | None]) -> list[list[Line]]:
    """The lines of each instruction. A branch that cannot reach hops over a jump."""
    parts, is_growing = [[line] for line in lines], True
    while is_growing:
        starts = list(accumulate((sum(line.size for line in part) for part in parts), initial=0))
        is_growing = False
        for position, target in enumerate(targets):
            line = parts[position][-1]
            if target is None or line.mode is not Mode.RELATIVE:
                continue
            if not -128 <= starts[target] - starts[position + 1] <= 127:
                far = line._replace(mnemonic="jmp", mode=Mode.ABSOLUTE)
                parts[position], is_growing = [hop(OPPOSITE[line.mnemonic], far), far], True
    return parts


def labelled(parts: list[list[Line]], labels: dict[int, str]) -> list[Line]:
    lines = []
    for position, part in enumerate([*parts, []]):
        lines += [Line(LABEL, Mode.NONE, labels[position])] if position in labels else []
        lines += [line._replace(is_written_out=True) for line in part]
    return lines


class _State(NamedTuple):
    """Only the index registers are followed, since they are what counts a loop."""

    position: int
    x: int | None = None
    y: int | None = None
    n: bool | None = None
    z: bool | None = None
    c: bool | None = None


def most_cycles(lines: list[Line]) -> int | None:
    """None if no bound is found."""
    labels = {line.operand: n for n, line in enumerate(lines) if line.mnemonic == LABEL}
    start = _State(0)
    done: dict[_State, int] = {}
    ways: dict[_State, list[tuple[int, _State]]] = {}  # of those on the path being tried
    pending = [start]
    while pending:
        if (state := pending[-1]) in done or state in ways:
            if onward := ways.pop(pending.pop(), None):
                done[state] = max(cycles + done[after] for cycles, after in onward)
        elif state.position == len(lines):
            done[state] = 0
        else:
            ways[state] = list(_ways_on(state, lines[state.position], labels))
            if len(done) + len(ways) > MAX_STATES or any(s in ways for _, s in ways[state]):
                return None
            pending += [after for _, after in ways[state] if after not in done]
    return done[start]


def _ways_on(state: _State, line: Line, labels: dict[str, int]) -> Iterator[tuple[int, _State]]:
    mnemonic, after = line.mnemonic, state._replace(position=state.position + 1)
    if mnemonic == LABEL:
        yield 0, after
    elif mnemonic == "jmp":
        yield line.cycles, state._replace(position=labels[line.operand])
    elif mnemonic in BRANCHES:
        flag, target = OPCODES[mnemonic].reads, labels.get(line.operand, state.position + 2)
        is_set = getattr(state, flag) if flag in _FOLLOWED_FLAGS else None
        if is_set is not (mnemonic in TAKEN_IF_SET):
            yield Mode.RELATIVE.cycles, after
        if is_set in (None, mnemonic in TAKEN_IF_SET):
            yield line.cycles, state._replace(position=target)
    else:
        cycles = line.cycles + DMA_CYCLES * (line.operand == DMA_PORT)
        yield from ((cycles, each) for each in _results(after, line))


def _results(state: _State, line: Line) -> Iterator[_State]:
    verb, register = line.mnemonic[:2], line.mnemonic[2:]
    is_known = line.mode is Mode.IMMEDIATE and line.operand.startswith("$")
    constant = int(line.operand[1:], 16) if is_known else None
    known = state._asdict()
    known |= {name: None for name in OPCODES[line.mnemonic].writes if name in known}
    held = getattr(state, register) if register in ("x", "y") else None
    values: list[int] = []
    if register in ("x", "y") and verb in ("in", "de"):  # whatever it held, it then counts from
        before = range(256) if held is None else [held]
        values = [each + (1 if verb == "in" else -1) & 255 for each in before]
    elif register in ("x", "y") and verb == "ld" and constant is not None:
        values = [constant]
    elif verb == "cp" and held is not None and constant is not None:
        known |= {"n": held - constant & 128 > 0, "z": held == constant, "c": held >= constant}
    for value in values:
        known |= {register: value, "n": value > 127, "z": value == 0}
        yield _State(**known)
    if not values:
        yield _State(**known)
