"""One forward walk that folds constants, forwards copies, reuses values and settles branches.

Each block starts from what all the edges into it agree on. A loop's header forgets whatever the
loop writes, so no block is visited twice.
"""

from nes_pascal.ir.loops import find_loops
from nes_pascal.ir.model import (
    Array,
    Block,
    Bytes,
    Cell,
    Element,
    LongAccess,
    Op,
    Operand,
    Place,
    Routine,
    Storage,
)
from nes_pascal.ir.operations import BRANCHES, COMMUTATIVE, PRODUCTS, Kind
from nes_pascal.ir.program import Program
from nes_pascal.optimize import algebra, ranges
from nes_pascal.optimize.copies import brief_copies
from nes_pascal.optimize.facts import Facts, Value
from nes_pascal.optimize.loop_facts import enter_loop

MAX_THREADED = 8  # blocks that one edge is led past


def propagate_values(routine: Routine, _: Program) -> None:
    _Propagation(routine).run()


class _Propagation:
    def __init__(self, routine: Routine) -> None:
        self.routine = routine
        self.loops = find_loops(routine)
        self.brief_copies = brief_copies(routine, self.loops)
        self.arriving = {routine.blocks[0]: Facts()}
        self.visited: dict[Block, None] = {}
        self.expressions: dict[tuple[Kind, Value, Value], Value] = {}
        # Of wide operations and products, each with the `bound` up to which it is right.
        self.results: dict[tuple[Kind, tuple[Value, ...]], tuple[int, list[Value]]] = {}
        self.facts = Facts()
        self.output: list[Op] = []

    def run(self) -> None:
        for block in self.routine.blocks:
            if block not in self.arriving:
                continue
            self.visited[block] = None
            self.facts, self.output = self.arriving.pop(block), []
            if block in self.loops and self.loops[block].forgets_locals:
                self.facts = Facts()
            elif block in self.loops:
                enter_loop(self.facts, self.loops[block])
            for op in block.ops:
                self.operation(op)
            block.ops = self.output
            self.leave(block)
        self.routine.blocks = list(self.visited)

    def element(self, element: Element) -> Element:
        array, offset, subscript = element
        if not subscript:
            return element
        facts = self.facts
        value = facts.value(subscript)
        low, high = facts.range(value)
        if low == high:
            return Element(array, offset + low)
        if value.base and not subscript.variable and (home := facts.home(value.base)):
            (low, high), (_, most) = map(
                facts.range, (value.base, value.base.presumed or value.base)
            )
            folded = ranges.folded_offset(element, (low, min(high, most)), value.delta)
            if folded is not None:
                return Element(array, folded, home)
        if 0 <= (last := array.length - 1 - offset) < facts.range(value)[1] and not array.volatile:
            value.presumed = value.presumed or Value()
            facts.narrow(value.presumed, 0, last)
        if subscript.variable:
            return element
        return Element(array, offset, facts.home(value) or subscript)

    def read(self, operand: Operand) -> Operand:
        """The cheapest operand with the same value."""
        if isinstance(operand, int):
            return operand
        if isinstance(operand, Element):
            operand = self.element(operand)
            contents = operand.array.variable.contents if operand.array.variable else b""
            if not operand.subscript and 0 <= operand.offset < len(contents):
                return contents[operand.offset]
        value = self.facts.value(operand)
        low, high = self.facts.range(value)
        if low == high and not operand.volatile:
            return low
        if isinstance(operand, Cell) and operand.variable:
            return operand
        home, source = self.facts.home(value), value.source
        if source and home in self.brief_copies and self.facts.holds(source, value):
            return source
        if isinstance(operand, Cell):
            return home or operand
        # A temporary would have to be stored, and without a subscript it is no quicker to reach.
        return home if home and home.name and operand.subscript else operand

    def read_all(self, value: Bytes) -> Bytes:
        return tuple(map(self.read, value))

    def operation(self, op: Op) -> None:
        op.a, op.b = self.read_all(op.a), self.read_all(op.b)
        if isinstance(op.callee, LongAccess) and algebra.bring_near(op, op.callee):
            op.a = self.read_all(op.a)
        op.dst = tuple([self.element(p) if isinstance(p, Element) else p for p in op.dst])
        if op.kind is Kind.COPY:
            self.store(op, self.facts.value(op.a[0]))
            return
        op.in_bounds = bool(self.loops) and self.is_always_in_bounds(op)
        if isinstance(op.callee, LongAccess) and _is_followed(op.callee.array):
            self.long_access(op, op.callee)
        elif op.callee:
            self.facts.forget_globals(op.callee.writes)
            self.facts = Facts() if op.callee.forgets_locals else self.facts
            self.keep(op)
        elif op.kind in PRODUCTS:
            self.product(op)
        elif len(op.dst) == 1:
            self.byte_operation(op)
        else:
            a, b = (self.facts.range(self.facts.value(each[0])) for each in (op.a, op.b))
            if parts := algebra.split_wide(op, a, b):
                for part in parts:
                    self.operation(part)
            else:
                self.reuse_or_keep(op)

    def long_access(self, op: Op, long: LongAccess) -> None:
        facts = self.facts
        slot = long.array, long.offset, tuple(map(facts.value, op.a[:3]))
        if long.stores:
            value = facts.value(op.a[3])
            facts.forget_globals(long.writes)
            self.output.append(op)
            facts.elements[slot] = value
        elif (known := facts.elements.get(slot)) and (home := facts.home(known)):
            self.operation(Op(Kind.COPY, op.dst, (home,), (), op.at))
        else:
            (facts.elements[slot],) = self.keep(op)

    def is_always_in_bounds(self, op: Op) -> bool:
        for each in op.a + op.b:
            if isinstance(each, Element):
                low, high = self.facts.value(each.subscript or 0).range
                if not 0 <= each.offset + low <= each.offset + high < each.array.length:
                    return False
        return op.bound == 255 or self.facts.value(op.a[0]).range[1] <= op.bound

    def product(self, op: Op) -> None:
        a, b = (self.facts.range(self.facts.value(each[-1])) for each in (op.a, op.b))
        for part in (parts := algebra.fold(op)) or ():
            self.operation(part)
        if not parts:
            algebra.drop_sign(op, a, b)
            op.highest = a[1] if len(op.a) == 1 else 255  # a wide one may yet be cut to a byte
            self.reuse_or_keep(op)

    def reuse_or_keep(self, op: Op) -> None:
        """A wide operation or a product becomes copies, if its results are still at hand."""
        key = op.kind, tuple(map(self.facts.value, op.a + op.b))
        bound, results = self.results.get(key, (0, []))
        homes = tuple(filter(None, map(self.facts.home, results))) if bound >= op.bound else ()
        if len(homes) != len(op.dst) or Op(Kind.COPY, op.dst, homes).overwrites_its_input():
            self.results[key] = op.bound, (results := self.keep(op))
            if len(results) == 1:
                self.facts.narrow(
                    results[0], *ranges.product_range(op.kind, *map(self.facts.range, key[1]))
                )
                results[0].zeros = ranges.low_zeros(op.kind, *key[1])
            return
        for place, home in zip(op.dst, homes, strict=True):
            self.operation(Op(Kind.COPY, (place,), (home,), (), op.at))

    def keep(self, op: Op) -> list[Value]:
        """Nothing is known of its results. Elements go first, while their subscripts stand."""
        self.output.append(op)
        values = {p: Value(0, p.highest if isinstance(p, Cell) else 255) for p in op.dst}
        for place in sorted(op.dst, key=lambda place: isinstance(place, Cell)):
            self.facts.assign(place, values[place])
        return list(values.values())

    def store(self, op: Op, value: Value) -> None:
        place: Place = op.dst[0]
        if not self.facts.holds(place, value) or _is_volatile(op):
            self.output.append(op)
            self.facts.assign(place, value)

    def byte_operation(self, op: Op) -> None:
        facts = self.facts
        if op.kind in COMMUTATIVE and isinstance(op.a[0], int):
            op.a, op.b = op.b, op.a
        a, b = facts.value(op.a[0]), facts.value(op.b[0])
        a_range, b_range = facts.range(a), facts.range(b)
        simpler = algebra.identity(op, a_range, a is b)
        if simpler is None:
            value = self.number(op, a, b)
            facts.narrow(value, *ranges.result_range(op.kind, a_range, b_range))
            low, high = facts.range(value)
            simpler = low if low == high else None if op.a == op.dst else facts.home(value)
        if simpler is not None and not (_is_volatile(op) and simpler is not op.a[0]):
            op.kind, op.a, op.b = Kind.COPY, (simpler,), ()
            self.store(op, facts.value(simpler))
            return
        if op.kind is Kind.ADD or op.kind is Kind.SUB:
            low, high = ranges.unwrapped(op.kind, a_range, b_range)
            op.exact = low >= 0 and high <= 255
        elif op.kind is Kind.SHL:
            op.exact = a_range[1] << b_range[0] <= 255
        elif op.kind is Kind.OR:
            op.exact = b_range[1] < 1 << a.zeros or a_range[1] < 1 << b.zeros
        self.store(op, value if simpler is None else facts.value(simpler))

    def number(self, op: Op, a: Value, b: Value) -> Value:
        if op.kind is Kind.XOR and op.b == (128,):
            return Value()  # a flipped sign is as cheap to make again, and `signs` seeks it nearby
        if known := self.expressions.get((op.kind, a, b)):
            return known
        if a.base and (op.kind, *op.b) in ((Kind.SUB, a.delta), (Kind.ADD, -a.delta & 255)):
            return a.base
        value = Value(*ranges.result_range(op.kind, a.range, b.range))
        value.zeros = ranges.low_zeros(op.kind, a, b)
        self.expressions[op.kind, a, b] = value
        if op.kind in COMMUTATIVE:
            self.expressions[op.kind, b, a] = value
        if isinstance(amount := op.b[0], int) and op.kind in (Kind.ADD, Kind.SUB):
            value.base, value.delta = a, amount if op.kind is Kind.ADD else -amount & 255
        if op.kind is Kind.AND and amount == 128:
            value.sign_of = a
        return value

    def leave(self, block: Block) -> None:
        test, facts = block.exit, self.facts
        test.a, test.b = self.read_all(test.a), self.read_all(test.b)
        if test.kind in BRANCHES:
            algebra.put_constant_second(block)
            algebra.shorten_comparison(test)
            algebra.prefer_zero_test(block, facts.range(facts.value(test.a[0])))
            signed = facts.value(test.a[0]).sign_of if test.kind is Kind.EQUAL else None
            if signed and test.b == (0,) and (home := facts.home(signed)):
                test.kind, test.a, test.b = Kind.LESS, (home,), (128,)
            if (holds := _outcome(test, facts)) is not None:
                block.jump(block.targets[not holds])
        for way, target in enumerate(block.targets):
            on_edge = facts.copy()
            if len(block.targets) == 2 and len(test.a) == 1:
                a, b = on_edge.value(test.a[0]), on_edge.value(test.b[0])
                spans = ranges.narrowed(test.kind, way == 0, on_edge.range(a), on_edge.range(b))
                on_edge.narrow(a, *spans[0])
                on_edge.narrow(b, *spans[1])
            target = block.targets[way] = self.thread(target, on_edge)
            if target in self.arriving:
                self.arriving[target].meet(on_edge)
            elif target not in self.visited:
                self.arriving[target] = on_edge

    def thread(self, target: Block, facts: Facts) -> Block:
        """Leads an edge past tests whose outcome it already knows, though never round a loop."""
        for _ in range(MAX_THREADED):
            if target.ops or target in self.loops or target.exit.kind not in BRANCHES:
                break
            holds = _outcome(target.exit, facts)
            if holds is None or target.targets[not holds] in self.visited:
                break
            target = target.targets[not holds]
        return target


def _is_followed(array: Array) -> bool:
    """Not the whole RAM, as open arrays see it, since a write to any other array may change it."""
    return not (array.volatile or (array.variable and array.variable.storage is Storage.PORT))


def _is_volatile(op: Op) -> bool:
    return any(not isinstance(each, int) and each.volatile for each in op.a + op.b)


def _outcome(test: Op, facts: Facts) -> bool | None:
    """A wide comparison is settled by its top bytes, if those cannot be equal."""
    a, b = facts.value(test.a[-1]), facts.value(test.b[-1])
    a_range, b_range = facts.range(a), facts.range(b)
    if len(test.a) > 1 and ranges.outcome(Kind.EQUAL, a_range, b_range) is not False:
        return None
    return test.kind is Kind.EQUAL if a is b else ranges.outcome(test.kind, a_range, b_range)
