"""Turns what ld65 prints into a message about the user's own files."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from nes_pascal.build import toolchain
from nes_pascal.cartridge import shortages
from nes_pascal.debuginfo.layout import Module, Modules
from nes_pascal.debuginfo.program import ProgramInfo
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location
from nes_pascal.diagnostics.overflow import User

if TYPE_CHECKING:
    from nes_pascal.build.packing import Packer

_RESOURCES = {"PRG": "ROM", "RAM": "RAM", "ZP": "zero page"}


def overflowing(printed: str) -> str:
    """What has run out, if anything. No board has more zero page, so that comes first."""
    areas = re.findall(r"overflow.*memory area .(PRG|RAM|ZP)\b", printed, re.IGNORECASE)
    return _RESOURCES["ZP" if "ZP" in areas else areas[0]] if areas else ""


def users_of(
    assembly: list[Module], runtime: list[Module], size: Callable[[Module], int]
) -> list[User]:
    """An assembly file's object has a digest after its name."""
    named = ((re.sub(r"-[0-9a-f]{8}$", "", each.name), each) for each in assembly)
    return [
        *(User("runtime", each.name, size(each)) for each in runtime),
        *(User("assembly files", name, size(each)) for name, each in named),
    ]


def own_rom(program: ProgramInfo) -> list[User]:
    routines = [User("routines", each.name, each.size) for each in program.routines]
    return routines + [User("constants", each.name, each.size) for each in program.tables]


def explain(
    printed: str, program: ProgramInfo, modules: Modules | None, packer: "Packer", ld65: str
) -> Failure:
    unresolved = re.findall(r"Unresolved external .(\w+)", printed)
    if missing := [name for name in dict.fromkeys(unresolved) if name in program.externals]:
        return Failure([_not_exported(name, program.externals[name]) for name in missing])
    if (resource := overflowing(printed)) and modules:
        return _overflow(resource, program, modules, packer)
    printed = re.sub(r"copy-\d+-", "", printed)
    if unresolved:
        printed += "\na Pascal global exists only if the Pascal uses it"
    if "segment" in printed:
        printed += "\nthe segments are CODE, RODATA, BSS and ZEROPAGE"
    return toolchain.failure(ld65, printed, program.source)


def _not_exported(name: str, at: Location) -> Diagnostic:
    hint = f"write `.export {name}` in a file that is listed under `asm`"
    return Diagnostic(Code.MISSING_SYMBOL, at, f"no assembly file exports `{name}`", hint)


def _overflow(resource: str, program: ProgramInfo, modules: Modules, packer: "Packer") -> Failure:
    def others(size: Callable[[Module], int]) -> list[User]:
        return users_of(modules.assembly, [*modules.runtime, *modules.board], size)

    at, own = Location(program.source), modules.program.usage
    if resource == "ROM":
        packed = [
            user._replace(name=user.name or user.kind) for user in packer.sizes(packer.simplest())
        ]
        rest = modules.assets.usage.rom - sum(user.size for user in packed)
        users = own_rom(program)
        users += [*packed, User("runtime", "tables", rest), *others(lambda each: each.usage.rom)]
        return shortages.out_of_rom(at, users, packer.settings.mapper)
    if resource == "zero page":
        users = [User("Pascal", "variables", own.zero_page), *others(lambda m: m.usage.zero_page)]
        return shortages.out_of_zero_page(at, sum(user.size for user in users), users)
    users = others(lambda each: each.usage.ram)
    used = own.ram + sum(user.size for user in users)
    users += [User("globals", v.name, v.size) for v in program.variables if v.name != v.label]
    return shortages.out_of_ram(at, used, users, packer.settings.mapper)
