"""Makes loops count more cheaply, with subscripts that follow the counter and ends at zero."""

from nes_pascal.ir.liveness import Liveness
from nes_pascal.ir.loops import Invariants, Loop, find_loops, frequencies, preheader
from nes_pascal.ir.model import Block, Bytes, Cell, Element, Op, Operand, Place, Routine
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program
from nes_pascal.ir.renaming import cells_read, is_local
from nes_pascal.ir.speculation import may_be_unset, may_stray, sure_blocks
from nes_pascal.optimize.loop_shapes import exits_of, ops_of, start_of, steps_of

FEWEST_HALVED, MOST_DOUBLED = 64, 2  # passes, and operations
_ANY_ORDER = (Kind.ADD, Kind.SUB, Kind.XOR, Kind.OR, Kind.AND)


def follow_counters(routine: Routine, _: Program) -> bool:
    """A subscript `Base + I` becomes a counter of its own. Says whether any has."""
    loops, has_changed = find_loops(routine), False
    often = frequencies(routine, loops) if loops else {}
    for header, loop in reversed(loops.items()):
        if loop.waits or any(block in loops for block in loop.blocks[1:]):
            continue
        invariants = Invariants(loop)
        steps, ops = steps_of(loop), ops_of(loop)
        subscripts = {cell for op in ops for cell in op.subscripts()}
        sums: dict[tuple[Operand, Operand], list[tuple[Block, Op]]] = {}
        for block, op in ((each, op) for each in loop.blocks for op in each.ops):
            if op.kind is Kind.ADD and len(op.dst) == 1 and op.dst[0] in subscripts:
                for counter, base in (op.a + op.b, op.b + op.a):
                    if counter in steps and not isinstance(base, int) and invariants.holds(base):
                        sums.setdefault((counter, base), []).append((block, op))
        for (counter, base), own in sums.items():
            step = steps[counter]
            if 2 * sum(often[block] for block, _ in own) < often[step.block]:
                continue
            needs_its_guard = may_stray(base) or may_be_unset(base)
            if needs_its_guard and sure_blocks(loop).isdisjoint(block for block, _ in own):
                continue
            follower = Cell(getattr(own[0][1].dst[0], "name", ""))
            start = Op(Kind.ADD, (follower,), (counter,), (base,), step.op.at)
            preheader(routine, header, loops).ops.append(start)
            moved = Op(step.op.kind, (follower,), (follower,), (1,), step.op.at)
            step.block.ops.insert(step.block.ops.index(step.op), moved)
            for _block, op in own:
                op.kind, op.a, op.b = Kind.COPY, (follower,), ()
            has_changed = True
    return has_changed


def count_passes(routine: Routine, program: Program) -> bool:
    """A counter that only says when to stop counts the passes that are left, down to zero."""
    loops, found = {} if routine.in_nmi else find_loops(routine), []  # its passes are counted
    for header, loop in loops.items():
        test = loop.latches[0].exit
        if (counter := _counter_of(loop)) and isinstance(limit := test.b[0], Cell):
            users = (op for op in ops_of(loop) if op not in (loop.latches[0].ops[-1], test))
            is_unread = not any(counter in cells_read(op) for op in users)
            if is_unread and Invariants(loop).holds(limit) and not loop.forgets_locals:
                found.append((header, loop, counter, limit))
    if not found:
        return False
    liveness = Liveness(routine, program.every_global)
    live = {block: liveness.through(block)[0] for block in routine.blocks}
    found = [each for each in found if not any(live[b] & each[2].bit for b in exits_of(each[1]))]
    for header, loop, counter, limit in found:
        (latch,), at = loop.latches, loop.latches[0].exit.at
        preheader(routine, header, loops).ops.append(
            Op(Kind.SUB, (counter,), (limit,), (counter,), at)
        )
        latch.ops[-1], latch.exit.b = Op(Kind.SUB, (counter,), (counter,), (1,), at), (0,)
    return bool(found)


def count_down(routine: Routine, program: Program, *, for_speed: bool) -> None:
    """Reaching zero, or passing it, needs no comparison."""
    loops = find_loops(routine)
    counted = {header: loop for header, loop in loops.items() if _counter_of(loop)}
    if not counted:
        return
    liveness = Liveness(routine, program.every_global)
    live = {block: liveness.through(block)[0] for block in routine.blocks}
    for header, loop in counted.items():
        counter, exits = _counter_of(loop), exits_of(loop)
        start = start_of(routine, header, counter) if counter else None
        if not (counter and start) or any(live[each] & counter.bit for each in exits):
            continue
        (latch,), (first,) = loop.latches, start.a
        (beyond,), step = latch.exit.b, latch.ops[-1]
        if not (isinstance(first, int) and isinstance(beyond, int)):
            continue
        users = [op for op in ops_of(loop) if op not in (step, latch.exit)]
        if not any(counter in cells_read(op) for op in users):
            start.a, step.kind, latch.exit.b = (beyond - first & 255,), Kind.SUB, (0,)
        elif first < (beyond or 256) and len(exits) == 1:
            kept = live[header] | live[exits[0]]
            if _in_any_order(users, counter, kept):
                values = range(first, beyond or 256)
                if for_speed and loop.blocks == [latch] and _is_a_long_fill(users, counter, values):
                    values = values[: len(values) // 2]
                    users += (second := [_shifted(op.copy(), counter, len(values)) for op in users])
                    latch.ops[-1:-1] = second
                if values.stop < 256:
                    _reverse(start, latch, users, counter, values)
        step.exact = step.exact and step.kind is Kind.ADD
        if step.kind is Kind.ADD and first < beyond:  # each pass then starts with the carry clear
            latch.exit.kind = Kind.LESS
            latch.targets.reverse()


def _counter_of(loop: Loop) -> Cell | None:
    """If each pass ends by adding one to it, and comparing it with a limit."""
    latch = loop.latches[0]
    test, steps = latch.exit, steps_of(loop)
    if len(loop.latches) > 1 or test.kind is not Kind.EQUAL or latch.targets[0] in loop.blocks:
        return None
    step, (counter,) = steps.get(test.a[0]), test.a
    is_last = step and latch.ops[-1:] == [step.op] and step.op.kind is Kind.ADD
    return counter if is_last and is_local(counter) else None


def _in_any_order(ops: list[Op], counter: Cell, kept: int) -> bool:
    """Whether no pass can tell which have gone before. `kept` are the locals that outlast one."""
    places = [each for op in ops for each in op.dst + op.a + op.b if not isinstance(each, int)]
    if any(op.callee or op.kind in (Kind.RETURN, Kind.HALT) for op in ops):
        return False
    if any(each.volatile for each in places):
        return False
    mentions: list[Place] = [*places, *(cell for op in ops for cell in op.subscripts())]
    for op, place in ((each, written) for each in ops for written in each.dst):
        if isinstance(place, Element):
            others = (e for e in places if isinstance(e, Element) and e.array is place.array)
            if place.subscript is not counter or any(each != place for each in others):
                return False
        elif place.variable or place.bit & kept:
            is_total = op.kind in _ANY_ORDER and op.a == op.dst
            if not is_total or any(mentions.count(each) != 2 for each in op.dst):
                return False
    return True


def _reverse(start: Op, latch: Block, users: list[Op], counter: Cell, values: range) -> None:
    step, test = latch.ops[-1], latch.exit
    if values[0] == 0 and values[-1] < 128:
        start.a, step.kind = (values[-1],), Kind.SUB
        test.kind, test.b = Kind.LESS, (128,)
        latch.targets.reverse()
    elif values[0] == 1 or not any(counter in op.a + op.b for op in users):
        start.a, step.kind, test.b = (len(values),), Kind.SUB, (0,)
        for op in users:
            _shifted(op, counter, values[0] - 1)


def _is_a_long_fill(ops: list[Op], counter: Cell, values: range) -> bool:
    """Or a long copy. Its two halves are worth doing side by side."""
    is_short = len(ops) <= MOST_DOUBLED and all(counter not in op.a for op in ops)
    are_stores = all(op.kind is Kind.COPY and isinstance(op.dst[0], Element) for op in ops)
    return is_short and are_stores and len(values) >= FEWEST_HALVED and len(values) % 2 == 0


def _shifted(op: Op, counter: Cell, distance: int) -> Op:
    def place(each: Place) -> Place:
        if isinstance(each, Element) and each.subscript is counter:
            return each._replace(offset=each.offset + distance)
        return each

    def value(operands: Bytes) -> Bytes:
        return tuple(each if isinstance(each, int) else place(each) for each in operands)

    op.dst, op.a, op.b = tuple(map(place, op.dst)), value(op.a), value(op.b)
    return op
