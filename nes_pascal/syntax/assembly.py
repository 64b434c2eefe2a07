"""The grammar of `asm` statements: one instruction to a line, with a Pascal expression in it."""

from nes_pascal.cartridge.instructions import REFUSED
from nes_pascal.diagnostics import Code, did_you_mean
from nes_pascal.syntax import tree
from nes_pascal.syntax.assembly_text import END_OF_LINE, MNEMONICS
from nes_pascal.syntax.cursor import Abandon
from nes_pascal.syntax.expressions import ExpressionParser
from nes_pascal.syntax.lexer import END_OF_FILE, Token

MAX_INSTRUCTIONS = 1000  # in one statement
_LINE_ENDS = (END_OF_LINE, "end", END_OF_FILE)


class AssemblyParser(ExpressionParser):
    def assembly(self) -> tree.Statement:
        result, is_sound = tree.Assembly(self.advance(), [], []), True
        while not self.accept("end"):
            if self.token.kind == END_OF_FILE or self.token.kind in ("begin", "procedure"):
                line = result.at.locate().line
                raise self.give_up("`end`", f"the `asm` on line {line} is still open")
            start, depth = self.index, self.depth
            try:
                self.assembly_line(result)
            except Abandon:
                self.depth, is_sound = depth, False
                while self.token.kind not in _LINE_ENDS:
                    self.advance()
                self.doubt_names_since(start)
        return result if is_sound else tree.InvalidStatement(result.at)

    def assembly_line(self, into: tree.Assembly) -> None:
        while self.token.kind == "name" and self.peek().kind == ":":
            into.labels.append((self.advance(), len(into.instructions)))
            self.advance()
        if self.token.kind not in _LINE_ENDS:
            if len(into.instructions) == MAX_INSTRUCTIONS:
                self.refuse(f"this `asm` has more than {MAX_INSTRUCTIONS} instructions")
            into.instructions.append(self.instruction())
        if self.token.kind not in _LINE_ENDS:
            raise self.expected("the end of the line", "write one instruction on each line")
        self.accept(END_OF_LINE)

    def instruction(self) -> tree.Instruction:
        result = tree.Instruction(self.mnemonic())
        if self.token.kind in _LINE_ENDS:
            return result
        if self.token.kind == "(":
            message = "the compiler cannot tell what an address in memory leads to"
            hint = "index an array with `,x` or `,y`, or write an `external` routine"
            raise self.misused(Code.UNSAFE_INSTRUCTION, self.token, message, hint)
        if self.accept("#"):
            result.prefix = "#" + (self.advance().kind if self.token.kind in ("<", ">") else "")
        result.operand = self.expression()
        if not result.prefix and self.accept(","):
            if self.token.key not in ("x", "y"):
                raise self.expected("`x` or `y`")
            result.index = self.advance().key
        return result

    def mnemonic(self) -> Token:
        word = self.token
        if word.key in REFUSED:
            message = f"`{word.key}` cannot stand in an `asm` statement"
            raise self.misused(Code.UNSAFE_INSTRUCTION, word, message, REFUSED[word.key])
        if word.key in MNEMONICS:
            return self.advance()
        if word.kind == ".":
            raise self.expected("an instruction", "declare data and constants in Pascal")
        if word.kind != "name":
            raise self.expected("an instruction", "has the `asm` lost its `end`?")
        hint = did_you_mean(word.text, sorted(MNEMONICS), "a label has a `:` after it")
        raise self.misused(Code.BAD_INSTRUCTION, word, f"`{word.text}` is no instruction", hint)

    def misused(self, code: Code, at: Token, message: str, hint: str) -> Abandon:
        self.reporter.report(code, at, message, hint)
        return Abandon()
