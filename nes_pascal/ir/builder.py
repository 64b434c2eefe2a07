"""Appends operations to a list of blocks. Lowering and the builtin emitters both write with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from nes_pascal.diagnostics import Position
from nes_pascal.ir.model import Block, Bytes, Callee, Cell, Element, Op, Operand, Place
from nes_pascal.ir.operations import Kind


def temporaries(count: int) -> tuple[Cell, ...]:
    return tuple(Cell() for _ in range(count))


class Builder:
    def __init__(self) -> None:
        self.block = Block()
        self.blocks = [self.block]
        self.at: Position | None = None

    def start(self, block: Block) -> None:
        self.block = block
        self.blocks.append(block)

    def enter(self, block: Block) -> None:
        """Falls into `block`."""
        self.leave(Kind.JUMP, targets=[block])
        self.start(block)

    def leave(
        self, kind: Kind, a: Bytes = (), b: Bytes = (), targets: list[Block] | None = None
    ) -> None:
        """Ends the current block. Whatever follows without a `start` is unreachable."""
        self.block.exit = Op(kind, (), a, b, self.at)
        self.block.targets = targets or []
        self.block = Block()

    def jump(self, target: Block) -> None:
        self.leave(Kind.JUMP, targets=[target])
        self.start(self.block)

    def branch(self, kind: Kind, a: Bytes, b: Bytes, yes: Block, no: Block) -> None:
        self.leave(kind, a, b, [yes, no])

    def emit(self, kind: Kind, dst: tuple[Place, ...], a: Bytes, b: Bytes = ()) -> None:
        self.block.ops.append(Op(kind, dst, a, b, self.at))

    def copy(self, dst: Place, source: Operand) -> None:
        self.emit(Kind.COPY, (dst,), (source,))

    def compute(self, kind: Kind, a: Bytes, b: Bytes = ()) -> tuple[Cell, ...]:
        result = temporaries(len(a))
        self.emit(kind, result, a, b)
        return result

    def byte(self, kind: Kind, a: Operand, b: Operand) -> Cell:
        return self.compute(kind, (a,), (b,))[0]

    def snapshot(self, operand: Operand) -> int | Cell:
        return operand if isinstance(operand, int) else self.compute(Kind.COPY, (operand,))[0]

    def call(self, callee: Callee, arguments: Bytes, results: tuple[Place, ...] = ()) -> None:
        self.block.ops.append(Op(Kind.CALL, results, arguments, (), self.at, callee))

    @contextmanager
    def only_if(
        self, kind: Kind, a: Operand | Bytes, b: Operand | Bytes, holds: bool = True
    ) -> Iterator[None]:
        inside, after = Block(), Block()
        left, right = ((v,) if isinstance(v, int | Cell | Element) else v for v in (a, b))
        self.branch(kind, left, right, *((inside, after) if holds else (after, inside)))
        self.start(inside)
        yield
        self.enter(after)

    def choose(self, dst: Place, yes: Block, no: Block, values: tuple[int, int] = (1, 0)) -> None:
        """Gives `dst` one of two values, by which of the two blocks control has reached."""
        after = Block()
        for block, value in zip((yes, no), values, strict=True):
            self.start(block)
            self.copy(dst, value)
            self.leave(Kind.JUMP, targets=[after])
        self.start(after)
