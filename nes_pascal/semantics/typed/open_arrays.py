"""What can be given to an open array parameter, and what can be asked of one."""

from nes_pascal.diagnostics import Position
from nes_pascal.semantics.typed.values import Expression, Place
from nes_pascal.types import SMALLINT, ArrayType
from nes_pascal.types.open_arrays import OpenArray


class Slice(Place):
    """Its two ends are smallints, which count from the array's first element."""

    def __init__(self, array: Place, first: Expression, last: Expression) -> None:
        assert isinstance(array.type, ArrayType)
        super().__init__(array.at, OpenArray(array.type.element), (array, first, last))
        self.lies_in(array)
        self.is_indexed = True
        self.array = array
        self.first = first
        self.last = last


class Listed(Expression):
    """`[A, B]`, where that is not all constants. Until its parameter is known, its type is bare."""


class Bound(Expression):
    """The length of an open array, or with `is_high` its last index."""

    def __init__(self, at: Position, array: Place, is_high: bool) -> None:
        super().__init__(at, SMALLINT, (array,))
        self.array = array
        self.is_high = is_high
