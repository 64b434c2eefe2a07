"""The type of a parameter that takes an array of any length."""

from nes_pascal.types import SMALLINT, ArrayType, Scalar, Type, integer_holding

MAX_OPEN_LENGTH = SMALLINT.highest


class OpenArray(ArrayType):
    """In memory it stands for its first element, so its `count` and its `size` are those of one."""

    def __init__(self, element: Type) -> None:
        first = Scalar("an index", 0, 0, ordered=True, base=SMALLINT)
        super().__init__(f"array of {element.name}", first, element)
        self.index = Scalar("an index", 0, MAX_OPEN_LENGTH - 1, ordered=True, base=SMALLINT)


def row_of(count: int, element: Type) -> ArrayType:
    index = Scalar("index", 0, count - 1, ordered=True, base=integer_holding(0, count - 1))
    return ArrayType("array", index, element)
