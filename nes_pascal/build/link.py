"""The link step, and where it has put things."""

from collections.abc import Sequence
from itertools import pairwise
from math import prod
from pathlib import Path
from tempfile import TemporaryDirectory

from nes_pascal.build import toolchain
from nes_pascal.build.link_errors import AssetSizes, explain
from nes_pascal.build.link_map import read_modules
from nes_pascal.build.messages import decode
from nes_pascal.cartridge import linker
from nes_pascal.cartridge.header import read_header
from nes_pascal.cartridge.memory_map import PRG_START, RAM_START, VECTOR_BYTES
from nes_pascal.cartridge.model import Cartridge
from nes_pascal.debuginfo.layout import Layout, Linked, Modules, Origin, Placed, Span, Usage
from nes_pascal.debuginfo.program import ProgramInfo, Symbol
from nes_pascal.debuginfo.state import Leaf, State

Addresses = dict[str, int]  # by label


def link(objects: Sequence[str], info: bytes, assets: AssetSizes, ld65: str = "ld65") -> Linked:
    """The runtime's objects come last. `assets` is asked only if the ROM overflows."""
    program = decode(info, ProgramInfo)
    with TemporaryDirectory() as folder:
        configuration, rom, labels, map_ = (
            Path(folder, n) for n in ("cfg", "rom", "labels", "map")
        )
        configuration.write_bytes(linker.configuration())
        map_.touch()
        options = map(str, ("-C", configuration, "-o", rom, "-Ln", labels, "-m", map_))
        try:
            toolchain.run(ld65, [*options, *map(toolchain.as_argument, objects)])
        except toolchain.ToolFailed as error:
            modules = read_modules(map_.read_bytes(), program.features)
            raise explain(str(error), program, modules, assets, ld65) from None
        rows = (line.split() for line in labels.read_text(encoding="utf-8").splitlines())
        addresses = {name[1:]: int(address, 16) for _, address, name in rows}
        modules = read_modules(map_.read_bytes(), program.features)
        assert modules
        image = rom.read_bytes()
        return Linked(image, _layout(read_header(image), program, addresses, modules))


def _layout(
    cartridge: Cartridge, program: ProgramInfo, addresses: Addresses, modules: Modules
) -> Layout:
    def placed(symbols: Sequence[Symbol]) -> list[Placed]:
        return sorted(Placed(addresses[each.label], each.size, each.name) for each in symbols)

    return Layout(
        cartridge=cartridge,
        usage=Usage(
            addresses["__PRG_LAST__"] - PRG_START + VECTOR_BYTES,
            addresses["__RAM_LAST__"] - RAM_START,
            addresses["__ZP_LAST__"],
        ),
        variables=placed(program.variables),
        routines=placed(program.routines),
        parts=[
            Placed(addresses[each.label] + part.offset, part.size, f"{each.name}: {part.name}")
            for each in program.variables
            for part in each.parts
        ],
        features=program.features,
        state=_state(program, addresses),
        origins=_origins(program, addresses, modules),
        lines=_lines(program, addresses),
        modules=modules,
    )


def _origins(program: ProgramInfo, addresses: Addresses, modules: Modules) -> list[Origin]:
    found = [
        Origin(segment.start, f"({module.name})")
        for module in (modules.program, modules.assets, *modules.assembly, *modules.runtime)
        for segment in module.segments
        if segment.start >= PRG_START
    ]
    found += [
        Origin(addresses[each.label] + at.offset, at.routine, f"{at.path}:{at.line}: {at.text}")
        for each in program.routines
        for at in each.lines
    ]
    return sorted(found, key=lambda origin: origin.start)


def _lines(program: ProgramInfo, addresses: Addresses) -> dict[str, list[Span]]:
    lines: dict[str, list[Span]] = {}
    for routine in (each for each in program.routines if not each.is_shared):
        bounds = pairwise([*(at.offset for at in routine.lines), routine.size])
        for at, (start, end) in zip(routine.lines, bounds, strict=True):
            if end > start:
                span = Span(addresses[routine.label] + start, end - start, at.line)
                lines.setdefault(at.path, []).append(span)
    return lines


def _state(program: ProgramInfo, addresses: Addresses) -> State:
    leaves: list[Leaf] = []
    for variable in program.variables:
        address = addresses[variable.label]
        for leaf in variable.leaves:
            leaves.append({**leaf, "address": address})
            address += leaf["size"] * prod(i["high"] - i["low"] + 1 for i in leaf["indexes"])
    texts = {text: addresses[label] for text, label in program.texts.items()}
    symbols = {name: address for name, address in addresses.items() if name.startswith("nes_")}
    return {**program.state, "leaves": leaves, "texts": texts, "symbols": symbols}
