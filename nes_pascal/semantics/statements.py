"""Checks statements, and notes what each loop and routine uses."""

from collections.abc import Iterator
from contextlib import contextmanager

from nes_pascal.assets.interface import AssetInterface
from nes_pascal.datatypes import BOOLEAN, BYTE, INVALID, Enumeration, Scalar
from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.builtin_calls import SPECIAL_CONSTRUCTS, BuiltinCall
from nes_pascal.semantics.declarations import DeclarationChecker
from nes_pascal.semantics.expressions import fold
from nes_pascal.semantics.structure import Structure
from nes_pascal.syntax import tree


class StatementChecker(DeclarationChecker):
    """A statement with an error becomes a bare `Statement`."""

    def __init__(self, reporter: Reporter, assets: AssetInterface, skipped_names: set[str]) -> None:
        super().__init__(reporter, assets, skipped_names)
        self.structure = Structure(self)
        self.loops: list[typed.Loop] = []  # those around the current statement
        self.conditionals = 0
        self.all_loops: list[tuple[typed.Loop, typed.Routine | None]] = []

    def statements(self, nodes: list[tree.Statement]) -> list[typed.Statement]:
        return [checked for node in nodes if (checked := self.statement(node))]

    def statement(self, node: tree.Statement) -> typed.Statement | None:
        match node:
            case tree.Assignment():
                return self.assignment(node)
            case tree.CallStatement():
                return self.call_statement(node)
            case tree.Increment():
                return self.increment(node)
            case tree.If():
                return self.if_statement(node)
            case tree.While() | tree.Repeat():
                return self.condition_loop(node)
            case tree.For():
                return self.for_statement(node)
            case tree.LoopExit():
                return self.loop_exit(node)
        return typed.Statement(node.at)

    def target(self, node: tree.Expression) -> typed.Expression:
        name = node.at
        if isinstance(node, tree.Name):
            symbol = self.scope.find(name.key)
            in_function = self.routine and self.routine.result
            if not symbol and not (in_function and name.key == "result"):
                code = Code.UNKNOWN_ASSIGNMENT_TARGET
                return self.unknown(code, name, "variable", typed.Variable)
            if isinstance(symbol, typed.Routine) and not (in_function and symbol is self.routine):
                message = f"`{name.text}` is a routine, not a variable"
                return self.error(Code.UNKNOWN_ASSIGNMENT_TARGET, name, message)
        place = self.reference(node, None)
        if place.type is INVALID:
            return place
        if not isinstance(place, typed.Place):
            message = f"`{name.text}` is not a variable, so it cannot be assigned"
            return self.error(Code.ASSIGNMENT_TO_A_CONSTANT, name, message)
        self.usage.writes.setdefault(place.variable, place.at)
        for loop in self.loops:
            if isinstance(loop, typed.For) and loop.counter.variable is place.variable:
                message = f"`{name.text}` is counting the loop on line {loop.at.locate().line}"
                hint = "use another variable, or leave the loop with `break`"
                self.error(Code.LOOP_VARIABLE_ASSIGNED, name, message, hint)
        return place if isinstance(place.type, Scalar) else self.misused(place.at, place.type)

    def assignment(self, node: tree.Assignment) -> typed.Statement:
        target = self.target(node.target)
        value = self.value(node.value, target.type)
        if isinstance(target, typed.Place):
            return typed.Assignment(node.at, target, value)
        return typed.Statement(node.at)

    def increment(self, node: tree.Increment) -> typed.Statement:
        target = self.require(self.target(node.target), BYTE)
        amount = self.value(node.amount, BYTE) if node.amount else typed.Constant(node.at, BYTE, 1)
        if isinstance(target, typed.Place):
            return typed.Increment(node.at, target, "+" if node.at.kind == "inc" else "-", amount)
        return typed.Statement(node.at)

    def call_statement(self, node: tree.CallStatement) -> typed.Statement | None:
        name = node.callee.at
        if self.namespace(node.callee) == "nes" and name.key in SPECIAL_CONSTRUCTS:
            call = BuiltinCall(name, node.arguments)
            return self.structure.construct(call, bool(self.loops), bool(self.conditionals))
        return typed.Call(node.at, self.call(node.callee, node.arguments, as_value=False))

    def if_statement(self, node: tree.If) -> typed.If:
        self.conditionals += 1
        arms = [(self.value(test, BOOLEAN), self.statements(body)) for test, body in node.arms]
        otherwise = self.statements(node.otherwise)
        self.conditionals -= 1
        return typed.If(node.at, arms, otherwise)

    @contextmanager
    def inside(self, loop: typed.Loop) -> Iterator[None]:
        outer, self.usage = self.usage, loop.usage
        self.loops.append(loop)
        yield
        self.loops.pop()
        self.all_loops.append((loop, self.routine))
        self.usage = outer
        outer.absorb(loop.usage)

    def condition_loop(self, node: tree.While | tree.Repeat) -> typed.ConditionLoop:
        loop = typed.ConditionLoop(node.at)
        with self.inside(loop):
            if isinstance(node, tree.While):
                loop.condition = self.value(node.condition, BOOLEAN)
                loop.body = self.statements(node.body)
            else:
                loop.tests_first = False
                loop.body = self.statements(node.body)
                done = self.value(node.condition, BOOLEAN)
                loop.condition = fold(typed.Logical(done.at, BOOLEAN, "not", done))
        return loop

    def for_statement(self, node: tree.For) -> typed.For:
        counter = self.target(node.variable)
        if not isinstance(counter.type, Enumeration):
            counter = self.require(counter, BYTE)
        if not isinstance(counter, typed.VariablePlace):
            counter = typed.VariablePlace(node.at, typed.Variable("", INVALID, node.at, False))
        loop = typed.For(node.at)
        loop.counter, loop.step = counter, node.step
        loop.first = self.value(node.first, counter.type)
        loop.last = self.value(node.last, counter.type)
        with self.inside(loop):
            loop.body = self.statements(node.body)
        return loop

    def loop_exit(self, node: tree.LoopExit) -> typed.Statement:
        if not self.loops:
            message = f"`{node.at.kind}` is not inside a loop"
            self.error(Code.BREAK_OR_CONTINUE_OUTSIDE_A_LOOP, node.at, message)
            return typed.Statement(node.at)
        if node.at.kind == "break":
            self.loops[-1].has_break = True
            return typed.Break(node.at)
        self.loops[-1].has_continue = True
        return typed.Continue(node.at)
