"""Reads what a recorded test plays, without running it. Its checks are passed over."""

import ast
import os
from typing import NamedTuple

from nes_pascal.build.files import INPUTS, InputKind, read_input
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_BYTES
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.profile.script import MAX_FRAMES, Script, pad_of
from nes_pascal.testing.names import Names

_SAVES = InputKind("file of saved games", Code.FILE_ACCESS, Code.FILE_ACCESS)
_HINT = "in the player, press Reset, play, and press Make a test"


class _Edit(NamedTuple):
    frame: int
    name: str
    value: object
    at: Location


class RecordedTest:
    def __init__(self, path: str) -> None:
        self.at = Location(path)  # of the statement that is being read
        self.rom: str | None = None
        self.saves: bytes | None = None
        self.saves_at = self.at
        self.buttons: list[int] = []
        self.edits: list[_Edit] = []
        for statement in self._body(read_input(path, INPUTS["source"]).data):
            self.at = Location(path, statement.lineno, statement.col_offset + 1)
            try:
                self._read(statement)
            except (TypeError, ValueError) as problem:
                raise _refusal(self.at, str(problem)) from None
        if not self.buttons:
            raise _refusal(Location(path), "this test runs no frames")

    def script(self, layout: Layout) -> Script:
        """A test's game has run one frame before its first line."""
        if self.saves and not (layout.cartridge.has_saves and layout.cartridge.has_ram):
            raise _refusal(self.saves_at, "this ROM has no battery to keep these saved games")
        names, stores = Names(layout), dict[int, list[tuple[int, int]]]()
        for frame, name, value, at in self.edits:
            try:
                stores.setdefault(frame + 1, []).extend(names.stores(name, value))
            except (LookupError, TypeError, ValueError) as problem:
                raise _refusal(at, problem.args[0]) from None
        return Script([0, *self.buttons], self.saves, stores)

    def _body(self, text: bytes) -> list[ast.stmt]:
        try:
            module = ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as problem:
            at = self.at._replace(line=getattr(problem, "lineno", None) or 1)
            raise _refusal(at, "this is not Python") from None
        functions = [each for each in module.body if isinstance(each, ast.FunctionDef)]
        if len(functions) != 1:
            raise _refusal(self.at, f"a recorded test is one function, not {len(functions)}")
        return functions[0].body

    def _read(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Assert() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("game"), "assert_screen"))):
                pass
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("game"), "run"), arguments, keywords)):
                self._run(
                    *map(_value, arguments), **{str(k.arg): _value(k.value) for k in keywords}
                )
            case ast.Assign([ast.Subscript(ast.Name("game"), ast.Constant(str(name)))], value):
                self.edits.append(_Edit(len(self.buttons), name, _value(value), self.at))
            case ast.Assign(
                [ast.Name("saves")],
                ast.Call(ast.Attribute(ast.BinOp(right=ast.Constant(str(path))), "read_bytes")),
            ):
                self._read_saves(os.path.join(os.path.dirname(self.at.path), path))
            case ast.Assign(
                [ast.Name("game")], ast.Call(ast.Name("start_game"), [ast.Constant(str(rom))])
            ) if not self.buttons:
                self.rom = rom
            case _:
                raise ValueError("the player does not write such a line, so it cannot be replayed")

    def _run(self, frames: object = 1, *first: object, pad2: object = (), **others: object) -> None:
        if others or not isinstance(frames, int) or not isinstance(pad2, list | tuple):
            raise ValueError('write this as in `game.run(30, "right", pad2=["a"])`')
        if not 0 <= frames <= MAX_FRAMES - len(self.buttons):
            raise ValueError(f"a recording lasts from 1 to {MAX_FRAMES} frames")
        low, high = (pad_of([str(name).lower() for name in pad]) for pad in (first, pad2))
        self.buttons += [low | high << 8] * frames

    def _read_saves(self, path: str) -> None:
        self.saves, self.saves_at = read_input(path, _SAVES).data, self.at
        if len(self.saves) != CARTRIDGE_RAM_BYTES:
            raise ValueError(f"`{path}` has {len(self.saves)} bytes, not {CARTRIDGE_RAM_BYTES}")


def _value(node: ast.expr) -> object:
    try:
        return ast.literal_eval(node)
    except ValueError:
        raise ValueError("only plain values can be replayed, and this line works one out") from None


def _refusal(at: Location, message: str) -> Failure:
    return Failure.of(Code.NOT_A_RECORDED_TEST, at, message, _HINT)
