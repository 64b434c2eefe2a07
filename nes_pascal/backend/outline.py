"""Makes subroutines of instruction sequences that repeat. A call disturbs no register or flag."""

from collections import defaultdict

from nes_pascal.backend.modes import LABEL, Line, Mode
from nes_pascal.cartridge.code import Use, Way
from nes_pascal.ir.keys import digest

LONGEST = 12  # instructions
CALL_BYTES, RETURN_BYTES = Mode.ABSOLUTE.size, Mode.IMPLIED.size
_FIXED = ("jsr", "jmp", "rts", "pha", LABEL)


def _is_movable(body: list[Line], start: int, end: int) -> bool:
    """A branch that hops over the next instruction must stay with it."""
    if any(body[n].mode is Mode.RELATIVE for n in (start - 1, end - 1) if n >= 0):
        return False
    return not any(line.mnemonic in _FIXED or line.is_written_out for line in body[start:end])


def outline(bodies: list[list[Line]]) -> dict[str, list[Line]]:
    """Changes the bodies, and gives the new subroutines by label."""
    routines: dict[str, list[Line]] = {}
    for length in range(LONGEST, 1, -1):
        places: dict[tuple[object, ...], list[tuple[int, int]]] = defaultdict(list)
        for number, body in enumerate(bodies):
            texts = [(line.mnemonic, line.mode.name, line.operand) for line in body]
            for start in range(len(body) - length + 1):
                places[tuple(texts[start : start + length])].append((number, start))
        taken: set[tuple[int, int]] = set()
        calls: dict[tuple[int, int], str] = {}
        for found in sorted(places.values(), key=len, reverse=True):
            own: list[tuple[int, int]] = []
            for number, start in found if len(found) > 1 else ():
                overlaps = own and own[-1][0] == number and start < own[-1][1] + length
                is_free = taken.isdisjoint((number, start + n) for n in (0, length - 1))
                if is_free and not overlaps and _is_movable(bodies[number], start, start + length):
                    own.append((number, start))
            lines = bodies[own[0][0]][own[0][1] :][:length] if own else []
            size = sum(line.size for line in lines)
            if len(own) * (size - CALL_BYTES) > size + RETURN_BYTES:
                label = f"shared_{digest(*map(str, lines))}"
                routines[label] = [*lines, Line("rts", Mode.IMPLIED)]
                taken.update((number, start + n) for number, start in own for n in range(length))
                calls |= dict.fromkeys(own, label)
        for (number, start), label in sorted(calls.items(), reverse=True):
            span = slice(start, start + length)
            bodies[number][span] = [_call(label, bodies[number][span])]
    return routines


def _call(label: str, lines: list[Line]) -> Line:
    """Lines that read alike may point at different tables, and so at different banks."""
    in_full = tuple(lines) if any(line.use for line in lines) else ()
    return Line("jsr", Mode.ABSOLUTE, label, lines[0].at, Use(Way.CALL, label, 1), in_full=in_full)
