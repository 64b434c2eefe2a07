"""Makes constant arrays, of the smallest types that hold their values."""

from collections.abc import Sequence
from math import prod

from nes_pascal.assets.models.data import Data
from nes_pascal.assets.models.interface import DataInterface
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code
from nes_pascal.types import MAX_BYTES, MAX_ELEMENTS, integer_holding

HOW_TO_SPLIT = "split it into several files, and list each under `data` with a name of its own"


def require_room(request: Request, size: int) -> None:
    if size > MAX_BYTES:
        message = f"this makes at least {size:,} bytes, and an array has at most {MAX_BYTES:,}"
        raise request.failure(message, HOW_TO_SPLIT, Code.BAD_DATA)


def require_indexes(request: Request, elements: int) -> None:
    if elements > MAX_ELEMENTS:
        message = f"this makes {elements:,} elements, and an array has at most {MAX_ELEMENTS:,}"
        parts = f"{-(-elements // MAX_ELEMENTS)} or more files"
        raise request.failure(message, HOW_TO_SPLIT.replace("several files", parts), Code.BAD_DATA)


def numbers_array(request: Request, shape: list[int], values: Sequence[int]) -> Data:
    return _array(request, shape, {"": values}, [])


def records_array(request: Request, columns: dict[str, list[int]], kinds: list[str]) -> Data:
    return _array(request, [min(map(len, columns.values()))], dict(columns), kinds)


def _array(
    request: Request, shape: list[int], columns: dict[str, Sequence[int]], kinds: list[str]
) -> Data:
    if not all(shape):
        raise request.failure("this holds no values", "an array cannot be empty", Code.BAD_DATA)
    require_indexes(request, prod(shape))
    require_room(request, sum(map(len, columns.values())))
    fields, stripes = {}, []
    for name, values in columns.items():
        low, high = min(values), max(values)
        if not (kind := integer_holding(low, high)).holds(low) or not kind.holds(high):
            field = f" of `{name}`" if name else ""
            message = f"values{field} from {str(low)[:20]} to {str(high)[:20]} do not fit 16 bits"
            raise request.failure(message, code=Code.BAD_DATA)
        fields[name] = kind.name
        stripes += [bytes(value >> 8 * n & 255 for value in values) for n in range(kind.size)]
    require_room(request, len(contents := b"".join(stripes)))
    return Data(DataInterface(request.name, shape, fields, kinds), contents)
