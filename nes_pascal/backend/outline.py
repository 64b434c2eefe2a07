"""Makes subroutines of instruction sequences that repeat. A call disturbs no register or flag."""

from collections import defaultdict

from nes_pascal.diagnostics import Position

Line = tuple[str, int, Position | None]  # text, bytes, origin
LONGEST = 12  # instructions
CALL_BYTES, RETURN_BYTES = 3, 1


def _is_movable(body: list[Line], start: int, end: int) -> bool:
    """A branch that hops over the next instruction must stay with it."""
    is_hop = ("*+" in body[n][0] for n in (start - 1, end - 1) if n >= 0)
    return not any(is_hop) and not any(
        text[0] == "j" or text in ("rts", "pha") or not size for text, size, _ in body[start:end]
    )


def outline(bodies: list[list[Line]]) -> dict[str, list[Line]]:
    """Changes the bodies, and gives the new subroutines by label."""
    routines: dict[str, list[Line]] = {}
    for length in range(LONGEST, 1, -1):
        places: dict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
        for number, body in enumerate(bodies):
            texts = [line[0] for line in body]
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
            size = sum(line[1] for line in lines)
            if len(own) * (size - CALL_BYTES) > size + RETURN_BYTES:
                routines[label := f"shared_{len(routines)}"] = [*lines, ("rts", RETURN_BYTES, None)]
                taken.update((number, start + n) for number, start in own for n in range(length))
                calls |= dict.fromkeys(own, label)
        for (number, start), label in sorted(calls.items(), reverse=True):
            at = bodies[number][start][2]
            bodies[number][start : start + length] = [(f"jsr {label}", CALL_BYTES, at)]
    return routines
