"""Makes constant arrays, of the smallest types that hold their values."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod

from nes_pascal.assets.models.data import Data
from nes_pascal.assets.models.interface import DataInterface
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code
from nes_pascal.types import FIXED, INTEGERS, MAX_BYTES, MAX_ELEMENTS, SHORTFIXED, Scalar
from nes_pascal.types.fractions import as_decimal, in_256ths

Number = int | Fraction  # one fraction makes its whole column fixed-point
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


def numbers_array(request: Request, shape: list[int], values: Sequence[Number]) -> Data:
    return _array(request, shape, {"": values}, [])


def records_array(
    request: Request, columns: Mapping[str, Sequence[Number]], kinds: list[str]
) -> Data:
    return _array(request, [min(map(len, columns.values()))], columns, kinds)


def _stored(request: Request, name: str, given: Sequence[Number]) -> tuple[Scalar, list[int]]:
    values = [each for each in given if isinstance(each, int)]
    if has_fractions := len(values) < len(given):
        values = list(map(in_256ths, given))
    low, high = min(values), max(values)
    for kind in (SHORTFIXED, FIXED) if has_fractions else INTEGERS:
        if kind.holds(low) and kind.holds(high):
            return kind, values
    first, last = (as_decimal(end) if has_fractions else str(end) for end in (low, high))
    field, room = f" of `{name}`" if name else "", "a fixed" if has_fractions else "32 bits"
    message = f"values{field} from {first[:20]} to {last[:20]} do not fit {room}"
    raise request.failure(message, code=Code.BAD_DATA)


def _array(
    request: Request, shape: list[int], columns: Mapping[str, Sequence[Number]], kinds: list[str]
) -> Data:
    if not all(shape):
        raise request.failure("this holds no values", "an array cannot be empty", Code.BAD_DATA)
    require_indexes(request, prod(shape))
    require_room(request, sum(map(len, columns.values())))
    fields, stripes = {}, []
    for name, given in columns.items():
        kind, values = _stored(request, name, given)
        fields[name] = kind.name
        stripes += [bytes(value >> 8 * n & 255 for value in values) for n in range(kind.size)]
    require_room(request, len(contents := b"".join(stripes)))
    return Data(DataInterface(request.name, shape, fields, kinds), contents)
