"""Reads any other file as an array of its bytes, and warns if that is plainly not what it holds."""

import re

from nes_pascal.assets.models.data import Data
from nes_pascal.assets.reading.arrays import numbers_array
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code, Source

_SPREADSHEETS = ("xlsx", "xlsm", "xls", "ods", "numbers")
_NUMBER = r"(?:\$[0-9a-f]+|0x[0-9a-f]+|-?[0-9]+)"
_ROW_OF_NUMBERS = re.compile(rf"{_NUMBER}(?: *[,;\t] *{_NUMBER})++[,;]?", re.IGNORECASE)


def _likely_mistake(request: Request) -> tuple[str, str] | None:
    """What the file seems to be, and how to have it read as that."""
    if request.suffix in _SPREADSHEETS:
        return "a spreadsheet", "save it as CSV"
    if request.suffix == "bin" or b"\0" in request.file.data:
        return None
    text = Source(*request.file).text.strip()
    if re.search(r"<map\s[^<]*orientation=", text):
        return "a Tiled map", "rename it to end in .tmx"
    if _ROW_OF_NUMBERS.fullmatch(text.rpartition("\n")[2].strip()):
        return "a table of numbers", "rename it to end in .csv"
    return None


def read_binary(request: Request) -> Data:
    request.allow("")
    data = numbers_array(request, [len(request.file.data)], request.file.data)
    if mistake := _likely_mistake(request):
        message = f"this looks like {mistake[0]}, but its name makes it an array of its bytes"
        hint = f"{mistake[1]}; if its bytes are what you want, rename it to end in .bin"
        request.warn(Code.MISLEADING_FILE_NAME, message, hint)
    return data
