"""The grammar of statements. A rule gives a list, so `begin ... end` needs no node."""

from nes_pascal.syntax import tree
from nes_pascal.syntax.absent import ABSENT
from nes_pascal.syntax.assembly import AssemblyParser
from nes_pascal.syntax.cursor import SECTION_STARTS, Abandon
from nes_pascal.syntax.expressions import RANKS

_LIST_ENDS = SECTION_STARTS | {"end", "until", "."}
_STATEMENT_ENDS = _LIST_ENDS | {";"}
_KEYWORD_STARTS = {
    "asm",
    "begin",
    "if",
    "while",
    "repeat",
    "for",
    "break",
    "continue",
    "inc",
    "dec",
}


class StatementParser(AssemblyParser):
    def block(self) -> list[tree.Statement]:
        opening = self.expect("begin")
        return self.statements("end", f"the `begin` on line {opening.locate().line} is still open")

    def statements(self, closing: str, hint: str) -> list[tree.Statement]:
        result: list[tree.Statement] = []
        while self.token.kind not in _LIST_ENDS:
            start, depth = self.index, self.depth
            try:
                result += self.statement()
                self.separator()
            except Abandon:
                self.depth = depth
                self.skip_to(_STATEMENT_ENDS - {"."})
                self.doubt_names_since(start)
                result.append(tree.InvalidStatement(self.tokens[start]))
        self.close(closing, hint)
        return result

    def close(self, closing: str, hint: str) -> None:
        if not self.accept(closing):
            raise self.give_up(f"`{closing}`", hint)

    def separator(self) -> None:
        if self.accept(";") or self.token.kind in _LIST_ENDS:
            return
        if self.token.kind == "else":
            raise self.expected("a statement", "remove the `;` before `else`")
        if self.token.kind not in _KEYWORD_STARTS and not (
            self.token.kind == "name" and self.starts_line()
        ):
            raise self.expected("`;`")
        self.missing_semicolon()

    def statement(self) -> list[tree.Statement]:
        if self.token.kind in _STATEMENT_ENDS or self.token.kind == "else":
            return []
        self.descend()
        result = self.block() if self.token.kind == "begin" else [self.single_statement()]
        self.depth -= 1
        return result

    def ends_statement(self) -> bool:
        return self.token.kind in _STATEMENT_ENDS or self.token.key in ("else", "otherwise")

    def single_statement(self) -> tree.Statement:
        match self.token.kind:
            case "name" if self.is_update(1):
                return self.assignment_or_call()
            case "name" if self.introduces("case", "of"):
                return self.case_statement()
            case "name" if self.introduces("with", "do"):
                return self.with_statement()
            case "name" if self.has_a_bare_argument():
                at = self.advance()
                return tree.CallStatement(at, tree.Name(at), [self.expression()])
            case "name":
                return self.assignment_or_call()
            case "asm":
                return self.assembly()
            case "if":
                return self.if_statement()
            case "while":
                return tree.While(self.advance(), self.expression_before("do"), self.statement())
            case "repeat":
                at = self.advance()
                body = self.statements("until", "a `repeat` ends with `until` and a condition")
                return tree.Repeat(at, body, self.expression())
            case "for":
                return self.for_statement()
            case "break" | "continue":
                return tree.LoopExit(self.advance())
            case "inc" | "dec":
                return self.increment()
        raise self.expected("a statement")

    def has_a_bare_argument(self) -> bool:
        """As in `yield 30` and `become Chase(N)`. Neither word is reserved."""
        if self.token.key not in ("yield", "become"):
            return False
        following, line = self.peek(), self.token.locate().line
        if following.kind in ("name", "number", "-") and self.peek(2).kind != "=":
            return following.key != "otherwise" and following.locate().line == line
        ahead, depth = 2, int(following.kind == "(")
        while depth and (kind := self.peek(ahead).kind) not in _STATEMENT_ENDS:
            ahead, depth = ahead + 1, depth + (kind == "(") - (kind == ")")
        return following.kind == "(" and self.peek(ahead).key in RANKS

    def is_update(self, ahead: int) -> bool:
        return self.peek(ahead).kind in ("+", "-", "*", "/") and self.peek(ahead + 1).kind == "="

    def assignment_or_call(self) -> tree.Statement:
        at, target = self.token, self.designator()
        if self.accept(":="):
            return tree.Assignment(at, target, self.expression())
        if self.is_update(0):
            operator, _ = self.advance(), self.advance()
            return tree.Update(at, target, operator, self.expression())
        if isinstance(target, tree.Call):
            return tree.CallStatement(at, target.callee, target.arguments)
        if self.token.kind in ("=", ":") or isinstance(target, tree.Index):
            raise self.expected("`:=`")
        if not (self.ends_statement() or self.starts_line()):
            raise self.expected("`:=`, `(` or `;`", ABSENT.get(at.key, ""))
        return tree.CallStatement(at, target, [])

    def expression_before(self, keyword: str) -> tree.Expression:
        """Recovers at the keyword, so that the statement under it is still checked."""
        start, depth = self.index, self.depth
        try:
            result = self.expression()
            self.expect(keyword, "compare with `=`" if self.token.kind == ":=" else "")
        except Abandon:
            self.skip_to(_STATEMENT_ENDS - {"."} | _KEYWORD_STARTS | {keyword})
            if not self.accept(keyword) and self.token.kind not in _KEYWORD_STARTS:
                raise
            self.depth = depth
            self.doubt_names_since(start)
            return tree.InvalidExpression(self.tokens[start])
        return result

    def if_statement(self) -> tree.If:
        result = tree.If(self.token, [], [])
        while self.accept("if"):
            result.arms.append((self.expression_before("then"), self.statement()))
            if not self.accept("else"):
                return result
        result.otherwise = self.statement()
        return result

    def case_statement(self) -> tree.Case:
        at = self.advance()
        result = tree.Case(at, self.expression_before("of"), [], None)
        while self.token.kind not in _LIST_ENDS and not self.at_otherwise():
            start, depth = self.index, self.depth
            try:
                self.operators = 0
                labels = self.ranges()
                self.expect(":", "an arm with several statements needs `begin` and `end`")
                result.arms.append((labels, self.statement()))
                if not self.at_otherwise():
                    self.separator()
            except Abandon:
                self.depth = depth
                self.skip_to(_STATEMENT_ENDS - {"."})
                self.accept(";")
                self.doubt_names_since(start)
                result.otherwise = [tree.InvalidStatement(self.tokens[start])]
        hint = f"the `case` on line {at.locate().line} is still open"
        if self.at_otherwise():
            self.advance()
            result.otherwise = self.statements("end", hint)
        else:
            self.close("end", hint)
        return result

    def at_otherwise(self) -> bool:
        is_keyword = self.token.key == "otherwise" and self.peek().kind not in (":", ",", "..")
        return is_keyword or self.token.kind == "else"

    def with_statement(self) -> tree.With:
        at, depth, records = self.advance(), self.depth, [self.designator()]
        while self.accept(","):
            self.descend()
            records.append(self.designator())
        self.expect("do")
        result, self.depth = tree.With(at, records.pop(), self.statement(), self.token), depth
        for record in reversed(records):
            result = tree.With(at, record, [result], self.token)
        return result

    def for_statement(self) -> tree.For | tree.ForIn:
        at, variable = self.advance(), self.designator()
        if self.token.key == "in":
            self.advance()
            return tree.ForIn(at, variable, self.expression_before("do"), self.statement())
        self.expect(":=")
        first = self.expression()
        if self.token.kind not in ("to", "downto"):
            raise self.expected("`to` or `downto`")
        step = 1 if self.advance().kind == "to" else -1
        return tree.For(at, variable, first, self.expression_before("do"), step, self.statement())

    def increment(self) -> tree.Increment:
        at = self.advance()
        self.expect("(")
        target = self.designator()
        amount = self.expression() if self.accept(",") else None
        self.expect(")")
        return tree.Increment(at, target, amount)
