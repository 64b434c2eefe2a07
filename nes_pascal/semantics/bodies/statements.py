"""Checks statements, and notes what each loop and routine uses."""

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import folding, widths
from nes_pascal.semantics.bodies.assembly import check_assembly
from nes_pascal.semantics.bodies.builtin_calls import SPECIAL_CONSTRUCTS, BuiltinCall
from nes_pascal.semantics.bodies.cases import Labels
from nes_pascal.semantics.bodies.for_loops import ForLoops
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.bodies.strings import StringLabels
from nes_pascal.semantics.bodies.structure import Structure
from nes_pascal.semantics.bodies.updates import updated
from nes_pascal.semantics.program.state import place_name
from nes_pascal.syntax import tree
from nes_pascal.types import (
    BOOLEAN,
    BYTE,
    INVALID,
    LONGINT,
    SMALLINT,
    Record,
    String,
    is_fixed,
    is_integer,
)


class Statements:
    """A statement with an error becomes a bare `Statement`."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.context, self.convert, self.operators = parts.context, parts.convert, parts.operators
        self.operands, self.references = parts.operands, parts.references
        self.structure = Structure(parts)
        self.conditionals = 0
        self.for_loops = ForLoops(parts, self.all)

    def all(self, nodes: list[tree.Statement]) -> list[typed.Statement]:
        result: list[typed.Statement] = []
        for node in nodes:
            match checked := self.statement(node):
                case typed.Call(call=typed.Expansion(body=steps)):
                    result += steps
                case typed.Statement():
                    result.append(checked)
        return result

    def statement(self, node: tree.Statement) -> typed.Statement | None:
        match node:
            case tree.Assignment():
                return self.assignment(node)
            case tree.Update():
                target = self.references.target(node.target)
                return updated(self.parts, node.at, target, node.operator, node.value)
            case tree.CallStatement():
                return self.call_statement(node)
            case tree.Increment():
                return self.increment(node)
            case tree.If():
                return self.if_statement(node)
            case tree.Case():
                return self.case_statement(node)
            case tree.With():
                return self.with_statement(node)
            case tree.While() | tree.Repeat():
                return self.condition_loop(node)
            case tree.For():
                return self.for_loops.counted(node)
            case tree.ForIn():
                return self.for_loops.through(node)
            case tree.Assembly():
                return check_assembly(self.parts, node)
            case tree.LoopExit():
                return self.loop_exit(node)
        return typed.Statement(node.at)

    def assignment(self, node: tree.Assignment) -> typed.Statement:
        target = self.references.target(node.target)
        value = self.operands.value(node.value, target.type)
        if isinstance(target, typed.Place):
            if isinstance(value, typed.Handle):
                value.owner, value.target = place_name(target), target
            return typed.Assignment(node.at, target, value)
        return typed.Statement(node.at)

    def increment(self, node: tree.Increment) -> typed.Statement:
        target = self.references.countable(node.target, or_fixed=True)
        if target.type is BOOLEAN:
            target = self.convert.require(target, BYTE)
        kind = target.scalar.base if is_integer(target.type) else BYTE
        amount = (
            self.operands.expression(node.amount) if node.amount else folding.number(node.at, 1)
        )
        if is_fixed(target.type):
            amount = self.convert.require(amount, target.type)
        elif isinstance(amount, typed.Constant) and is_integer(amount.type):
            if abs(value := widths.constant_for(amount, kind)) < 1 << 8 * kind.size:
                signed = LONGINT if kind.size > SMALLINT.size else SMALLINT
                amount = widths.convert(folding.number(amount.at, value), signed)
            else:
                amount = self.convert.require(amount, kind)
        elif is_integer(amount.type):
            amount = widths.settle_for(amount, kind)
        else:
            amount = self.convert.require(amount, kind)
        if isinstance(target, typed.Place):
            return typed.Increment(node.at, target, "+" if node.at.kind == "inc" else "-", amount)
        return typed.Statement(node.at)

    def call_statement(self, node: tree.CallStatement) -> typed.Statement | None:
        name = node.callee.at
        if self.context.namespace(node.callee) == "nes" and name.key in SPECIAL_CONSTRUCTS:
            call = BuiltinCall(name, node.arguments)
            return self.structure.construct(call, bool(self.context.loops), bool(self.conditionals))
        call_ = self.operands.call(node.callee, node.arguments, as_value=False)
        return (
            typed.Statement(node.at)
            if type(call_) is typed.Expression
            else typed.Call(node.at, call_)
        )

    def if_statement(self, node: tree.If) -> typed.If:
        self.conditionals += 1
        arms = [(self.operands.value(test, BOOLEAN), self.all(body)) for test, body in node.arms]
        otherwise = self.all(node.otherwise)
        self.conditionals -= 1
        return typed.If(node.at, arms, otherwise)

    def case_statement(self, node: tree.Case) -> typed.Case:
        if isinstance((selector := self.operands.expression(node.selector)).type, String):
            return self.case_on_a_string(node, selector)
        selector = self.convert.ordinal(selector)
        if isinstance(selector, typed.Constant) and not self.operators.fit_a_type([selector]):
            selector = typed.Expression(selector.at, INVALID)
        if isinstance(selector, widths.Formula | typed.Constant) and is_integer(selector.type):
            selector = widths.settle_selector(selector)
        labels = Labels(self.parts, selector)
        self.conditionals += 1
        arms = [(labels.spans(each), self.all(body)) for each, body in node.arms]
        otherwise = self.all(node.otherwise or [])
        self.conditionals -= 1
        is_complete = labels.finish(node.at, node.otherwise is not None)
        return typed.Case(node.at, selector, arms, otherwise, is_complete)

    def case_on_a_string(self, node: tree.Case, selector: typed.Expression) -> typed.Case:
        """It becomes a `case` on the number of the arm that has the string."""
        labels, arms = StringLabels(self.convert, selector, len(node.arms)), []
        self.conditionals += 1
        for number, (ranges, body) in enumerate(node.arms, 1):
            for first, last in ranges:
                low = self.operands.expression(first)
                labels.add(low, low if last is first else self.operands.expression(last), number)
            arms.append(([(number, number)], self.all(body)))
        otherwise = self.all(node.otherwise or [])
        self.conditionals -= 1
        return typed.Case(node.at, labels.finish(), arms, otherwise, False)

    def with_statement(self, node: tree.With) -> typed.Statement:
        record = self.references.reference(node.record, None)
        if not (isinstance(record, typed.Place) and isinstance(record.type, Record)):
            if record.type is not INVALID:
                message = f"`with` needs a record variable, not a value of type {record.type.name}"
                self.context.error(Code.NOT_A_RECORD, record.at, message)
            return typed.Statement(node.at)
        opened = typed.Opened(record)
        outer = self.context.scope
        self.context.open(record.type, opened)
        self.context.cover(node.record.at, node.end)
        self.context.usage.opens.setdefault(record.variable, record.at)
        self.conditionals += 1
        body = self.all(node.body)
        self.conditionals -= 1
        self.context.scope = outer
        return typed.With(node.at, opened, body)

    def condition_loop(self, node: tree.While | tree.Repeat) -> typed.ConditionLoop:
        loop = typed.ConditionLoop(node.at)
        with self.context.inside(loop):
            if isinstance(node, tree.While):
                loop.condition = self.operands.value(node.condition, BOOLEAN)
                loop.body = self.all(node.body)
            else:
                loop.tests_first = False
                loop.body = self.all(node.body)
                done = self.operands.value(node.condition, BOOLEAN)
                loop.condition = self.operators.logical(done.at, "not", done)
        return loop

    def loop_exit(self, node: tree.LoopExit) -> typed.Statement:
        if not self.context.loops:
            message = f"`{node.at.kind}` is not inside a loop"
            self.context.error(Code.BREAK_OR_CONTINUE_OUTSIDE_A_LOOP, node.at, message)
            return typed.Statement(node.at)
        if node.at.kind == "break":
            self.context.loops[-1].has_break = True
            return typed.Break(node.at)
        self.context.loops[-1].has_continue = True
        return typed.Continue(node.at)
