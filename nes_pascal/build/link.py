"""The link step, and where it has put things."""

import json
import re
from collections.abc import Sequence
from math import prod
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from nes_pascal.build import toolchain
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location
from nes_pascal.runtime.files import LINKER_CONFIGURATION

PRG_START, PRG_BYTES, VECTOR_BYTES = 0x8000, 0x8000, 6
RAM_START, RAM_BYTES, ZERO_PAGE_BYTES = 0x200, 0x600, 0x100


class Usage(NamedTuple):
    rom: int
    ram: int  # without the zero page and the stack
    zero_page: int

    def __str__(self) -> str:
        return (
            f"ROM {self.rom}/{PRG_BYTES}, RAM {self.ram}/{RAM_BYTES}, "
            f"zero page {self.zero_page}/{ZERO_PAGE_BYTES}"
        )


class Origin(NamedTuple):
    """What the code from an address on was made from."""

    start: int
    routine: str
    line: str = ""


class Module(NamedTuple):
    """An object file, with the address and the size of its part of each segment."""

    name: str
    segments: dict[str, tuple[int, int]]


Lines = dict[str, list[tuple[int, int, int]]]  # by Pascal file: an address, a size and a line


class Layout(NamedTuple):
    """Where things ended up. Each row is an address, a size and a Pascal name."""

    usage: Usage
    variables: list[tuple[int, int, str]]
    routines: list[tuple[int, int, str]]
    features: list[str]
    state: dict[str, Any]  # for the live player
    origins: list[Origin]
    parts: list[tuple[int, int, str]]  # of the variables that hold tasks and call sites
    lines: Lines
    modules: list[Module]  # in the order that they were linked

    def to_json(self) -> bytes:
        """Without what only the profiler and the report need, which link for themselves."""
        return json.dumps(self._replace(origins=[], modules=[])).encode()

    @staticmethod
    def from_json(data: bytes) -> "Layout":
        usage, *rest = json.loads(data)
        return Layout(Usage(*usage), *rest)

    def memory_map(self) -> bytes:
        lines = [f"Bytes used: {self.usage}", f"Runtime features: {', '.join(self.features)}"]
        parts = [("Tasks and call sites", self.parts)] * bool(self.parts)
        for title, rows in (("Variables", self.variables), *parts, ("Routines", self.routines)):
            lines += [
                "",
                title,
                *(f"  ${start:04X} {size:5}  {name}" for start, size, name in rows),
            ]
        return "".join(f"{line}\n" for line in lines).encode()


def link(objects: Sequence[str], info: bytes, ld65: str = "ld65") -> tuple[bytes, Layout]:
    program = json.loads(info)
    with TemporaryDirectory() as folder:
        rom, labels, map_ = (Path(folder, name) for name in ("rom", "labels", "map"))
        options = [
            "-C",
            str(LINKER_CONFIGURATION),
            "-o",
            str(rom),
            "-Ln",
            str(labels),
            "-m",
            str(map_),
        ]
        try:
            toolchain.run(ld65, [*options, *map(toolchain.as_argument, objects)])
        except toolchain.ToolFailed as error:
            raise _explain(str(error), program, ld65) from None
        rows = (line.split() for line in labels.read_text(encoding="utf-8").splitlines())
        addresses = {name[1:]: int(address, 16) for _, address, name in rows}
        image, modules = rom.read_bytes(), _modules(map_.read_text("utf-8", "replace"))
    usage = Usage(
        addresses["__PRG_LAST__"] - PRG_START + VECTOR_BYTES,
        addresses["__RAM_LAST__"] - RAM_START,
        addresses["__ZP_LAST__"],
    )
    variables, routines = (
        sorted((addresses[label], size, name) for name, label, size in program[key])
        for key in ("variables", "routines")
    )
    parts = [(addresses[label] + at, size, name) for name, label, at, size in program["parts"]]
    state, lines = _state(program, addresses), _lines(program, addresses)
    origins = _origins(program, addresses, modules)
    return image, Layout(
        usage, variables, routines, program["features"], state, origins, parts, lines, modules
    )


def _modules(map_: str) -> list[Module]:
    starts = dict(
        re.findall(r"^(\w+) +([0-9A-F]{6})  [0-9A-F]{6}  [0-9A-F]{6}", map_, re.MULTILINE)
    )
    modules = []
    for name, parts in re.findall(r"^(.+)\.o:\n((?: .*\n)*)", map_, re.MULTILINE):
        modules.append(Module(name, {}))
        for segment, offset, size in re.findall(r"(\w+) +Offs=(\w+) +Size=(\w+)", parts):
            if int(size, 16):
                start = int(starts[segment], 16) + int(offset, 16)
                modules[-1].segments[segment] = start, int(size, 16)
    return modules


def _origins(
    program: dict[str, Any], addresses: dict[str, int], modules: list[Module]
) -> list[Origin]:
    found = [
        Origin(start, f"({name})")
        for name, segments in modules
        for start, _ in segments.values()
        if start >= PRG_START
    ]
    found += [
        Origin(addresses[label] + offset, routine, f"{path}:{line}: {text}")
        for (_, label, _), own in zip(program["routines"], program["origins"], strict=True)
        for offset, routine, path, line, text in own
    ]
    return sorted(found, key=lambda origin: origin.start)


def _lines(program: dict[str, Any], addresses: dict[str, int]) -> Lines:
    """Code that `optimize = "size"` has made several lines share belongs to none of them."""
    lines: Lines = {}
    for (_, label, size), own in zip(program["routines"], program["origins"], strict=True):
        ends = [*(origin[0] for origin in own[1:]), size]
        for (offset, _, path, line, _), end in zip(own, ends, strict=False):
            if end > offset and not label.startswith("shared_"):
                lines.setdefault(path, []).append((addresses[label] + offset, end - offset, line))
    return lines


def _state(program: dict[str, Any], addresses: dict[str, int]) -> dict[str, Any]:
    state, leaves = program["state"], []
    for name, label, _ in program["variables"]:
        address = addresses[label]
        for leaf in state["leaves"].get(name, ()):
            leaves.append(leaf | {"address": address})
            address += leaf["size"] * prod(
                each["high"] - each["low"] + 1 for each in leaf["indexes"]
            )
    symbols = {name: address for name, address in addresses.items() if name.startswith("nes_")}
    own = {"carried": program["carried"], "hasFrameLoop": program["has_frame_loop"]}
    return {**state, **own, "leaves": leaves, "symbols": symbols}


def _explain(printed: str, program: dict[str, Any], ld65: str) -> Failure:
    at = Location(program["source"])
    unresolved = re.findall(r"Unresolved external .(\w+)", printed)
    if missing := [name for name in dict.fromkeys(unresolved) if name in program["externals"]]:
        hint = "write `.export {}` in a file that is listed under `asm`"
        return Failure(
            [
                Diagnostic(
                    Code.MISSING_SYMBOL,
                    Location(*program["externals"][name]),
                    f"no assembly file exports `{name}`",
                    hint.format(name),
                )
                for name in missing
            ]
        )
    area = re.search(r"overflow.*memory area .(PRG|RAM|ZP)", printed, re.IGNORECASE)
    if not area:
        printed = re.sub(r"copy-\d+-", "", printed)
        printed += "\na Pascal global exists only if the Pascal uses it" * bool(unresolved)
        printed += "\nthe segments are CODE, RODATA, BSS and ZEROPAGE" * ("segment" in printed)
        return toolchain.failure(ld65, printed, at.path)
    if area[1] == "PRG":
        code, symbols = Code.OUT_OF_ROM, program["routines"] + program["tables"]
        message = f"the program, its assets and the runtime do not fit {PRG_BYTES} bytes of ROM"
    else:
        code, symbols = Code.OUT_OF_RAM, program["variables"]
        where = "the zero page, of which they have 16 bytes" if area[1] == "ZP" else "the RAM"
        message = f"the variables of the assembly files do not fit {where}"
    sizes = sorted(((size, name) for name, _, size in symbols), reverse=True)
    rows = "".join(f"\n{size:6} {name}" for size, name in sizes[:8])
    hint = f"the Pascal takes {sum(size for size, _ in sizes)} bytes; the largest are:{rows}"
    return Failure.of(code, at, message, hint)
