"""Tests of rectangles. Most miss, and a miss in place is quicker than passing the arguments."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import Phase, collision
from nes_pascal.ir.model import Block, Operand
from nes_pascal.ir.operations import Kind


@emitter(collision.COLLIDES, collision.POINT_IN_RECT)
def _overlap(site: Site) -> None:
    """As runtime/world/collision.s, which is shorter for each call."""
    if not site.for_speed or site.phase is not Phase.RUNNING:
        call_runtime(site)
        return
    arguments, no = site.steady(site.arguments), Block()
    first, second = arguments[:-4], arguments[-4:]
    is_point = site.builtin is collision.POINT_IN_RECT
    for axis in range(2):
        if is_point:
            _fail_if_less(site, first[axis], second[axis], no)
            _require_within(site, first[axis], second[axis], second[axis + 2], no)
            continue
        earlier, later, after = Block(), Block(), Block()
        site.branch(Kind.LESS, (second[axis],), (first[axis],), earlier, later)
        for block, start, rect in ((earlier, first, second), (later, second, first)):
            site.start(block)
            _require_within(site, start[axis], rect[axis], rect[axis + 2], no)
            site.leave(Kind.JUMP, targets=[after])
        site.start(after)
    for rect in (second,) if is_point else (first, second):
        for corner, size in zip(rect[:2], rect[2:], strict=True):
            room = site.byte(Kind.SUB, 0, size)  # it may end at 256, but not beyond
            if rect is second and not is_point:  # the other tests reject an empty first one
                site.branch(Kind.EQUAL, (room,), (0,), no, has_size := Block())
                site.start(has_size)
            _fail_if_less(site, room, corner, no)
    site.leave(Kind.JUMP, targets=[yes := Block()])
    site.choose(site.results[0], yes, no)


def _fail_if_less(site: Site, a: Operand, b: Operand, no: Block) -> None:
    site.branch(Kind.LESS, (a,), (b,), no, rest := Block())
    site.start(rest)


def _require_within(site: Site, place: Operand, corner: Operand, size: Operand, no: Block) -> None:
    site.branch(Kind.LESS, (site.byte(Kind.SUB, place, corner),), (size,), rest := Block(), no)
    site.start(rest)
