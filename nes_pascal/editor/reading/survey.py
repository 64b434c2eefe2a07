"""Checks one program or unit against the interfaces of the others.

That takes no longer in a large game than in a small one. It finds every error but those of the
rules for the whole program, and it learns what each name in the text means.
"""

from contextlib import suppress
from copy import copy

from nes_pascal.diagnostics import Code, Diagnostic, Failure, Position, Reporter
from nes_pascal.diagnostics.messages import Locatable
from nes_pascal.editor.reading.meanings import Mention
from nes_pascal.editor.reading.modules import Parsed, made_up_name
from nes_pascal.editor.reading.programs import Program
from nes_pascal.editor.reading.recorder import Recorder, RecordingExpressions
from nes_pascal.semantics.bodies.blocks import Blocks
from nes_pascal.semantics.names.modules import Module, declare_modules
from nes_pascal.semantics.program.resources import FramesOutgrowAByte, Resources
from nes_pascal.syntax import tree
from nes_pascal.syntax.directives import Findings
from nes_pascal.syntax.lexer import END_OF_FILE

NO_PROGRAM = "(program)"


class _Tireless(Reporter):
    """No number of errors stops it, though the checker may still give up."""

    def report(self, code: Code, at: Locatable, message: str, hint: str = "") -> None:
        with suppress(Failure):
            super().report(code, at, message, hint)


def lies_between(at: Position, first: Position, last: Position) -> bool:
    """Text that is cut off goes on to the end of its file."""
    is_cut_off = getattr(last, "kind", "") == END_OF_FILE or last.source is not first.source
    is_after = at.source is first.source and first.offset <= at.offset
    return is_after and (is_cut_off or at.offset <= last.offset)


def _with_known_units(syntax: tree.Module, program: Program) -> tree.Module:
    result = copy(syntax)
    result.interface_uses = [each for each in syntax.interface_uses if each.key in program.units]
    result.uses = [each for each in syntax.uses if each.key in program.units]
    return result


def _interface_of(syntax: tree.Module, program: Program) -> tree.Module:
    result = _with_known_units(syntax, program)
    result.uses, result.declarations, result.body, result.findings = [], [], [], Findings()
    return result


def units_seen_by(program: Program, focus: Parsed) -> list[Parsed]:
    seen, names = {focus: None}, focus.tree.interface_uses + focus.tree.uses
    for name in names:
        if (unit := program.units.get(name.key)) and unit not in seen:
            seen[unit] = None
            names += unit.tree.interface_uses
    return list(seen)[1:]


class Survey:
    """With `around`, it checks only the body that has that position, and gives no hints."""

    def __init__(
        self, program: Program, focus: Parsed, syntax: tree.Module, around: Position | None = None
    ) -> None:
        self.program, self.focus, self.around = program, focus, around
        self.syntax = _with_known_units(syntax, program)
        self.module: Module | None = None  # unless units use each other in a circle
        for has_wide_frames in (False, True):
            with suppress(FramesOutgrowAByte):
                with suppress(Failure):
                    self._check(has_wide_frames)
                break

    def _modules(self) -> list[tree.Module]:
        units = units_seen_by(self.program, self.focus)
        modules = [self.syntax, *(_interface_of(each.tree, self.program) for each in units)]
        if not self.focus.is_unit:
            return modules
        program = tree.Module(made_up_name(NO_PROGRAM))
        program.uses = [made_up_name(self.syntax.name.text)]
        return [program, *modules]

    def _check(self, has_wide_frames: bool) -> None:
        reporter, modules = _Tireless(), self._modules()
        resources = Resources(self.program.assets, reporter, has_wide_frames)
        context = self.context = Recorder(reporter, resources, modules)
        context.gives_hints = not self.around
        self.parts = RecordingExpressions(context).parts
        blocks = Blocks(self.parts)
        declared = declare_modules(blocks.declarations, modules)
        module = self.module = next(each for each in declared if each.syntax is self.syntax)
        for name in (self.syntax.name, *self.syntax.interface_uses, *self.syntax.uses):
            context.note(name, context.unit(name.key))
        for routine, text in module.declared.routines.items():
            if not self.around or lies_between(self.around, text.name, text.end):
                module.enter(context)
                blocks.routine(routine, text)
        if not (self.around and context.extents):
            module.enter(context)
            (blocks.initialization if module.is_unit else blocks.main_block)(self.syntax)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        found = self.context.reporter.diagnostics
        return [each for each in found if each.location.path in self.focus.documents]

    def mentions(self, path: str) -> list[Mention]:
        """In the order of the text."""
        own = (each for spot, each in self.context.mentions.items() if spot[0] == path)
        return sorted(own, key=lambda each: each.at.offset)

    def mention_at(self, at: Position) -> Mention | None:
        """The cursor may be just after the name."""
        own = self.mentions(at.source.path)[::-1]
        return next((e for e in own if 0 <= at.offset - e.at.offset <= e.at.length), None)

    def go_to(self, at: Position) -> None:
        """Makes the context that of this position, so that more can be checked there."""
        if self.module:
            self.module.enter(self.context)
        around = [each for each in self.context.extents if lies_between(at, *each[:2])]
        if innermost := max(around, key=lambda each: each.first.offset, default=None):
            self.context.scope, self.context.routine = innermost.scope, innermost.routine
