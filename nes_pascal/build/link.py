"""The link step. It tries a board without banks first, and then the big ones that are allowed."""

import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from nes_pascal.banking.policy import GENEROUS, Policy
from nes_pascal.build import toolchain
from nes_pascal.build.assembler import Assembler
from nes_pascal.build.link_errors import explain, overflowing
from nes_pascal.build.link_layout import layout_of
from nes_pascal.build.link_map import read_modules
from nes_pascal.build.link_parts import Fitted, Parts, reason_for
from nes_pascal.build.messages import decode
from nes_pascal.build.spare_samples import sparing_samples
from nes_pascal.cartridge import linker
from nes_pascal.cartridge.header import read_header
from nes_pascal.cartridge.memory_map import PRG_BYTES
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.debuginfo.program import ProgramInfo
from nes_pascal.debuginfo.worlds import WorldFacts
from nes_pascal.diagnostics import File
from nes_pascal.diagnostics.overflow import Overflow
from nes_pascal.runtime.features import defines_of


class _Outgrown(Exception):
    """Its argument is what a board without banks has too little of."""


def link(parts: Parts, policy: Policy = GENEROUS) -> Linked:
    linked, left_out = sparing_samples(
        lambda packer: _cramped_if_need_be(parts._replace(packer=packer), policy),
        cache(parts.packer),  # it decodes every asset
    )
    return replace(linked, warnings=linked.warnings + left_out, lacks_samples=bool(left_out))


def _cramped_if_need_be(parts: Parts, policy: Policy) -> Linked:
    """Speed is given up for room in the fixed bank only once no board will do."""
    try:
        return _on_any_board(parts, policy)
    except Overflow as overflow:
        if overflow.shortage.resource != "fixed bank" or policy.is_cramped:
            raise
    return _on_any_board(parts, policy._replace(is_cramped=True))


def _on_any_board(parts: Parts, policy: Policy) -> Linked:
    program, shortage = decode(parts.info, ProgramInfo), "CHR"
    with TemporaryDirectory() as folder:
        assembler = Assembler(parts.ca65, folder, parts.store)
        if program.rom_bytes > PRG_BYTES:
            shortage = "ROM"
        elif objects := _for_a_small_board(parts, program, assembler):
            try:
                return _linked(
                    Fitted(linker.SMALL, objects, len(parts.runtime)), parts, program, folder
                )
            except _Outgrown as outgrown:
                (shortage,) = outgrown.args
        from nes_pascal.build.big_boards import Fitting

        fitting = Fitting(parts, program, parts.packer(), assembler, policy)
        return _linked(fitting.fit(shortage), parts, program, folder)


def _for_a_small_board(parts: Parts, program: ProgramInfo, assembler: Assembler) -> list[str]:
    """The objects, or none. The runtime is assembled to suit assets, and features that ask."""
    assets, defines = parts.assets, defines_of(program.features)
    if not os.path.getsize(assets):
        if not (packed := parts.packer().for_a_small_board()):
            return []
        source, defines = packed
        (assets,) = assembler.objects({"(assets)": [File("assets", source.encode())]})
    elif not defines:
        return [parts.program, assets, *parts.assembly, *parts.runtime]
    from nes_pascal.build.objects import tailored_features

    runtime = tailored_features(program.features, parts.runtime, defines, assembler)
    return [parts.program, assets, *parts.assembly, *runtime]


def _linked(fitted: Fitted, parts: Parts, program: ProgramInfo, folder: str) -> Linked:
    configuration, rom, labels, map_ = (Path(folder, n) for n in ("cfg", "rom", "labels", "map"))
    configuration.write_bytes(linker.configuration(fitted.cartridge))
    options = map(str, ("-C", configuration, "-o", rom, "-Ln", labels, "-m", map_))
    is_small = fitted.cartridge is linker.SMALL
    try:
        toolchain.run(parts.ld65, [*options, *map(toolchain.as_argument, fitted.objects)])
    except toolchain.ToolFailed as error:
        packer, resource = parts.packer(), overflowing(str(error))
        if is_small and resource in ("ROM", "RAM") and any(each.window for each in packer.boards()):
            map_.unlink(missing_ok=True)
            raise _Outgrown(resource) from None
        listed = map_.read_bytes() if map_.exists() else b""
        modules = read_modules(listed, fitted, len(program.features))
        raise explain(str(error), program, modules, packer, parts.ld65) from None
    rows = (line.split() for line in labels.read_text(encoding="utf-8").splitlines())
    addresses = {name[1:]: int(address, 16) for _, address, name in rows}
    image, modules = (
        rom.read_bytes(),
        read_modules(map_.read_bytes(), fitted, len(program.features)),
    )
    assert modules
    if is_small:
        cartridge = read_header(image)
        reason = reason_for(parts.packer(), "nrom", "CHR") if cartridge.mapper != "nrom" else ""
        fitted = fitted._replace(cartridge=replace(cartridge, reason=reason))
    has_worlds = "nes_world" in addresses  # other games need not decode their assets here
    worlds = parts.packer().world_facts(fitted.cartridge) if has_worlds else WorldFacts({}, [], [])
    warnings = parts.packer().warnings() if has_worlds else []
    letters = parts.packer().letters() if "nes_box_states" in addresses else {}
    layout = layout_of(fitted, program, addresses, modules, worlds)
    return Linked(image, layout, warnings, letters=letters)
