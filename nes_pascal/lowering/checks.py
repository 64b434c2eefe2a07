"""Writes the run-time checks."""

from nes_pascal.builtins import steps
from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.diagnostics import Position
from nes_pascal.ir.model import Block, Bytes, Callee, Cell, Operand
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.wide import Choice
from nes_pascal.lowering.body import Body
from nes_pascal.types import Scalar


class Checks:
    def __init__(self, body: Body) -> None:
        self.body = body
        self.out = body.out
        self.are_on = body.has_checks

    def check_range(
        self, value: Bytes, kind: Scalar, bounds: Scalar, what: CheckKind, at: Position
    ) -> None:
        if self.are_on:
            good, bad = Block(), Block()
            self.out.dispatch(
                value, kind.signed, [Choice(bounds.lowest, bounds.highest, good)], bad
            )
            self.fail(bad, good, what, at)

    def check_look(self, handle: Operand, look: Bytes, at: Position) -> None:
        """That a frame or an animation is of the metasprite's own asset."""
        if self.are_on and self.body.layout.metasprites and self.body.source.has_several_figures:
            is_foreign, good, bad = Cell(), Block(), Block()
            self.out.call(self.body.builtin(steps.IS_FOREIGN), (handle, *look), (is_foreign,))
            self.out.branch(Kind.EQUAL, (is_foreign,), (0,), good, bad)
            self.fail(bad, good, CheckKind.FOREIGN_FRAME, at)

    def change_cell(self, callee: Callee, arguments: Bytes, at: Position) -> None:
        """A change that has no room halts the game even without checks, as it would be lost."""
        is_full, good, bad = Cell(), Block(), Block()
        self.out.call(callee, arguments, (is_full,))
        self.out.branch(Kind.EQUAL, (is_full,), (0,), good, bad)
        self.fail(bad, good, CheckKind.TOO_MANY_CHANGED_CELLS, at)

    def check_cell(self, cell: Operand, at: Position) -> None:
        is_lacking, good, bad = Cell(), Block(), Block()
        self.out.call(self.body.builtin(steps.SCREEN_LACKS_CELL), (cell,), (is_lacking,))
        self.out.branch(Kind.EQUAL, (is_lacking,), (0,), good, bad)
        self.fail(bad, good, CheckKind.FOREIGN_CELL, at)

    def fail(
        self, bad: Block, good: Block, what: CheckKind, at: Position, message: bytes = b""
    ) -> None:
        """Writes the block that halts, and goes on in the other."""
        body = self.body
        body.checks_written += 1
        key = (*body.routine.key, f"(check {body.checks_written})")
        passed = body.layout.check(key, what, at, message)
        self.out.start(bad)
        if message:
            self.out.call(body.builtin(steps.CHECK_MESSAGE), passed[3:])
        self.out.call(body.builtin(steps.CHECK_FAILED), passed[:3])
        self.out.leave(Kind.HALT)
        self.out.start(good)
