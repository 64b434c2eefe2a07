"""Checks a whole program, with the compiler's memo of the routines that have not changed."""

from collections.abc import Callable
from typing import TypeVar

from nes_pascal.diagnostics import Code, Diagnostic, Failure, Reporter, Source
from nes_pascal.editor.reading.programs import Program
from nes_pascal.memo import Memo
from nes_pascal.semantics.checker import check
from nes_pascal.syntax import tree
from nes_pascal.syntax.directives import Stretch
from nes_pascal.syntax.lexer import Room, tokenize
from nes_pascal.syntax.parser import Parser

_Result = TypeVar("_Result")


class _Pausing(Memo):
    """It is asked before each routine, which is a good moment to give way."""

    pause: Callable[[], None]

    def recall(self, key: bytes, kind: type[_Result]) -> _Result | None:
        self.pause()
        return super().recall(key, kind)


def _program_using(unit: tree.Module) -> tree.Module:
    source = Source("", f"program P; uses {unit.name.text}; begin nes.run end.".encode())
    tokens = tokenize(source, [Stretch(source, 0, len(source.text))], Reporter(), Room())
    result = Parser(tokens, Reporter()).module(None)
    result.name.key = "(program)"
    return result


class WholeCheck:
    """Of one ROM, again and again."""

    def __init__(self) -> None:
        self.remembered: bytes | None = None

    def run(self, program: Program, pause: Callable[[], None]) -> list[Diagnostic]:
        """`pause` is called now and then, and may raise an exception to end this."""
        found = [each for module in program.modules for each in module.diagnostics]
        syntax = [module.strict for module in program.modules if module.strict]
        if program.missing or len(syntax) < len(program.modules) or not program.art.interface:
            return found + program.missing
        if program.modules[0].is_unit:
            syntax.insert(0, _program_using(syntax[0]))
        reporter, memo = Reporter(), _Pausing(self.remembered)
        reporter.go_back_to(found)
        memo.pause = pause
        try:
            with reporter.along_with_failures():
                check(syntax, program.assets, reporter, memo)
            found = reporter.diagnostics
        except Failure as failure:
            found = failure.diagnostics
        if memo.has_news:
            self.remembered = memo.packed()
        is_lone_unit = program.modules[0].is_unit
        return [
            each
            for each in found
            if each.location.path and not (is_lone_unit and each.code == Code.NEVER_RESUMED)
        ]
