"""Fits a game to a big board, and makes the objects to link for it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.pack.shelf import Shelf, packed_bytes
from nes_pascal.banking.far_uses import far_uses
from nes_pascal.banking.items import Items
from nes_pascal.banking.plan import Plan, Task, plan
from nes_pascal.banking.policy import Policy
from nes_pascal.banking.source import Writer
from nes_pascal.banking.spilling import spill
from nes_pascal.banking.stack import extra_stack
from nes_pascal.build import objects, packing
from nes_pascal.build.assembler import Assembler
from nes_pascal.build.link_errors import own_rom, users_of
from nes_pascal.build.link_parts import Fitted, Parts, reason_for
from nes_pascal.cartridge import shortages
from nes_pascal.cartridge.boards import Board
from nes_pascal.cartridge.code import Code as Compiled
from nes_pascal.cartridge.code import Reserved
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_BYTES, PRG_BYTES, RAM_BYTES, STACK_BYTES
from nes_pascal.cartridge.model import Cartridge
from nes_pascal.debuginfo.layout import Module
from nes_pascal.debuginfo.program import ProgramInfo
from nes_pascal.diagnostics import Code, Failure, File
from nes_pascal.diagnostics.overflow import Overflow, User
from nes_pascal.runtime.files import BOARD_FILES

Users = Callable[[Callable[[Module], int]], list[User]]  # by some measure of each object


class _Trial(NamedTuple):
    cartridge: Cartridge
    chr_rom: bytes
    shelf: Shelf
    spilt: list[Reserved]
    plan: Plan


class Fitting:
    def __init__(
        self,
        parts: Parts,
        program: ProgramInfo,
        packer: packing.Packer,
        assembler: Assembler,
        policy: Policy,
    ) -> None:
        self.parts = parts
        self.program = program
        self.packer = packer
        self.assembler = assembler
        self.policy = policy
        self.code = Compiled.unpacked(parts.code())
        self.imported = objects.imports_of(parts.assembly, parts.ld65)

    def fit(self, shortage: str) -> Fitted:
        """To the first board that holds it. `shortage` is what the small ones lack."""
        failure, refused = None, "cnrom" if shortage == "CHR" else "nrom"
        boards = [each for each in self.packer.boards() if each.window]
        needs_ram = sum(each.size for each in self.code.ram) > RAM_BYTES
        for board in boards:
            if needs_ram and not board.has_ram and board is not boards[-1]:
                refused, shortage = board.name, "RAM"  # which spares packing for it
                continue
            try:
                trial = self.on(board)
            except Overflow as overflow:
                failure, refused, shortage = overflow, board.name, overflow.shortage.resource
                continue
            reason = reason_for(self.packer, refused, shortage, is_first=board is boards[0])
            return self.written(trial._replace(cartridge=replace(trial.cartridge, reason=reason)))
        users, mapper = own_rom(self.program), self.packer.settings.mapper
        raise failure or shortages.out_of_rom(self.packer.at, users, mapper, is_complete=False)

    def on(self, board: Board) -> _Trial:
        """Tiles that overfill the PRG-ROM may yet fit a CHR-ROM."""
        chr_rom = self.packer.chr_rom(board)
        try:
            return self.with_tiles(board, prefers_chr_rom=False)
        except Overflow:
            if chr_rom or not self.packer.chr_rom(board, prefers_chr_rom=True):
                raise
        return self.with_tiles(board, prefers_chr_rom=True)

    def with_tiles(self, board: Board, prefers_chr_rom: bool) -> _Trial:
        chr_rom = self.packer.chr_rom(board, prefers_chr_rom)
        shelf = self.packer.shelf(board, prefers_chr_rom)
        is_small = self.program.rom_bytes <= PRG_BYTES and not shelf.reserved_banks
        if is_small and not self.policy.switches:
            try:
                return self.tried(chr_rom, shelf)
            except Overflow as overflow:
                if overflow.shortage.resource == "RAM":
                    raise
        spread = self.packer.shelf(
            board, prefers_chr_rom, switches_banks=True, is_cramped=self.policy.is_cramped
        )
        return self.tried(chr_rom, spread)

    def tried(self, chr_rom: bytes, shelf: Shelf) -> _Trial:
        board, packer = shelf.board, self.packer
        cartridge = packer.cartridge(board, chr_rom)
        users = self.measured(cartridge, shelf)
        spilt = self.spilt(board, users)
        residents = users(lambda each: each.fixed_bytes)
        tables = packed_bytes(shelf.lines) - shelf.sample_bytes
        residents.append(User("runtime", "tables of assets", tables))
        residents += [User("samples", "samples", shelf.sample_bytes)] if shelf.sample_bytes else []
        longest = board.bank_room * self.policy.routine if shelf.switches_banks else board.prg_bytes
        items, mapper = Items(self.code, shelf, int(longest)), packer.settings.mapper
        placed = plan(Task(items, shelf, residents, self.imported, mapper, packer.at), self.policy)
        has_ram = cartridge.has_ram or spilt is not None
        cartridge = replace(
            cartridge, has_ram=has_ram, prg_bytes=placed.prg_bytes, is_cramped=shelf.is_cramped
        )
        return _Trial(cartridge, chr_rom, shelf, spilt or [], placed)

    def measured(self, cartridge: Cartridge, shelf: Shelf) -> Users:
        """The user's assembly, and the runtime at its largest."""
        board, switches, count = shelf.board, shelf.switches_banks, len(self.parts.assembly)
        prg_bytes = board.prg_bytes if switches else PRG_BYTES
        largest = replace(cartridge, has_ram=board.has_ram, prg_bytes=prg_bytes)
        runtime = self.runtime(largest, shelf, switches and bool(self.code.callback))
        modules = objects.measure([*self.parts.assembly, *runtime], self.parts.ld65)
        return partial(users_of, modules[:count], modules[count:])

    def spilt(self, board: Board, users: Users) -> list[Reserved] | None:
        """None if the console's RAM is enough."""
        names = {each.label: each.name for each in self.program.variables}
        variables = {
            each: User(
                "globals" if each.label in names else "locals",
                names.get(each.label, each.label),
                each.size,
            )
            for each in self.code.ram
        }
        saves = sum(user.size for user in users(lambda each: each.size_of("SAVES")))
        outside = [user for user in users(_outside) if user.size]
        staying = users(lambda each: each.usage.ram - _outside(each))
        used = sum(user.size for user in (*variables.values(), *staying, *outside))
        if used - saves <= RAM_BYTES and sum(user.size for user in outside) <= CARTRIDGE_RAM_BYTES:
            return None
        return spill(
            variables, staying, outside, board, self.packer.settings.mapper, self.packer.at
        )

    def runtime(self, cartridge: Cartridge, shelf: Shelf, callback_switches: bool) -> list[str]:
        """The features' objects, and then the board's."""
        board, defines = cartridge.board, _defines(cartridge, shelf, callback_switches)
        wanted = {
            "far": shelf.switches_banks,
            "cartridge_ram": cartridge.has_ram,
            board.saves: cartridge.has_saves,
        }
        names = [
            board.name,
            *(name for name, is_wanted in wanted.items() if is_wanted),
            *shelf.board_files,
        ]
        features, ready = self.program.features, self.parts.runtime
        own = {name: objects.for_a_board(BOARD_FILES / f"{name}.s", defines) for name in names}
        tailored = objects.tailored_features(features, ready, defines, self.assembler)
        return tailored + self.assembler.objects(own)

    def written(self, trial: _Trial) -> Fitted:
        cartridge, chr_rom, shelf, spilt, (crossings, _) = trial
        if (stack := self.program.stack + extra_stack(crossings)) > STACK_BYTES:
            message = (
                f"with their changes of bank, calls take {stack} bytes of a stack of {STACK_BYTES}"
            )
            raise Failure.of(
                Code.CALLS_TOO_DEEP, self.packer.at, message, "let them nest less deeply"
            )
        writer = Writer(self.code, crossings)
        defines = _defines(cartridge, shelf, writer.callback_switches)
        sources = {
            f"(program {number})" if number else "(program)": objects.for_a_board(
                BOARD_FILES / "far.inc", defines, text
            )
            for number, text in enumerate(writer.program(spilt))
        }
        packed = packing.source(cartridge, [*shelf.lines, *writer.assets()], chr_rom)
        own = self.assembler.objects(sources | {"(assets)": [File("assets", packed.encode())]})
        runtime = self.runtime(cartridge, shelf, writer.callback_switches)
        linked, uses = [*own, *self.parts.assembly, *runtime], far_uses(crossings)
        return Fitted(cartridge, linked, len(runtime), len(sources), writer.written, uses, stack)


def _outside(module: Module) -> int:
    """What it has in the cartridge's RAM, if there is any."""
    return module.size_of("SAVES") + module.size_of("BULK_BSS")


def _defines(cartridge: Cartridge, shelf: Shelf, callback_switches: bool) -> dict[str, int]:
    """As runtime/boards/board.inc lists them."""
    flags = {
        "BIG_BOARD": True,
        cartridge.mapper.upper(): True,
        "SWITCHES_BANKS": shelf.switches_banks,
        "FAR_CALLBACK": callback_switches,
        "CHR_RAM": not cartridge.chr_bytes,
        "CARTRIDGE_RAM": cartridge.has_ram,
        "SAVES": cartridge.has_saves,
        "VERTICAL_MIRRORING": cartridge.mirroring == "vertical",
    }
    return {
        "BANKS": cartridge.banks,
        **{name: 1 for name, on in flags.items() if on},
        **shelf.defines,
    }
