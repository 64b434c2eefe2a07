"""Reads ld65's map file, which it writes even when the program does not fit."""

import re

from nes_pascal.build.link_parts import Fitted
from nes_pascal.debuginfo.layout import Module, Modules, Segment

_SEGMENT = re.compile(r"^(\w+) +([0-9A-F]{6})  [0-9A-F]{6}  [0-9A-F]{6}", re.MULTILINE)
_MODULE = re.compile(r"^(.+)\.o:\n((?: .*\n)*)", re.MULTILINE)
_PART = re.compile(r"(\w+) +Offs=(\w+) +Size=(\w+)")


def read_modules(data: bytes, fitted: Fitted, features: int) -> Modules | None:
    """None if the link did not get that far."""
    text = (
        data.partition(b"\nExports list by name:")[0].decode(errors="replace").replace("\r\n", "\n")
    )
    starts = {
        name: fitted.cartridge.place_of(int(start, 16), _bank_of(name))
        for name, start in _SEGMENT.findall(text)
    }
    modules = [
        Module(
            name,
            [
                Segment(segment, starts[segment] + int(offset, 16), int(size, 16))
                for segment, offset, size in _PART.findall(parts)
                if int(size, 16)
            ],
        )
        for name, parts in _MODULE.findall(text)
    ]
    modules[: fitted.program_objects] = _joined(modules[: fitted.program_objects])
    own, runtime = modules[: -fitted.runtime_objects], modules[-fitted.runtime_objects :]
    program, assets = (
        next((each for each in own if any(part.name == name for part in each.segments)), None)
        for name in ("MAIN", "HEADER")
    )
    if not (program and assets):
        return None
    assembly = [each for each in own if each is not program and each is not assets]
    return Modules(program, assets, assembly, runtime[:features], runtime[features:])


def _joined(modules: list[Module]) -> list[Module]:
    """As one, if there are any. They follow each other in each segment."""
    whole: dict[str, Segment] = {}
    for part in (part for each in modules for part in each.segments):
        before = whole.get(part.name, Segment(part.name, part.start, 0))
        whole[part.name] = Segment(part.name, before.start, before.size + part.size)
    return [Module(first.name, list(whole.values())) for first in modules[:1]]


def _bank_of(segment: str) -> int:
    numbered = re.fullmatch(r"(?:BANK|TAIL)_(\d+)", segment)
    return int(numbered[1]) if numbered else 0
