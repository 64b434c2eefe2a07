"""Programs that save on command, and a console that notes all that a power cut could leave."""

from binascii import crc_hqx
from random import Random

from nes_pascal.cartridge.flash import Flash, circuit_of
from nes_pascal.cartridge.header import HEADER_BYTES
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START, PRG_START
from nes_pascal.profile.console import Console
from nes_pascal.testing.variables import Variables
from support.nestopia import Nestopia
from support.roms import Rom

BOARDS = ("mmc1", "mmc3", "unrom512")
SAVE, LOAD, ERASE = 1, 2, 3
MOST_STEPS = 3_000_000


def saver(kind, declarations="", setup="", assets=None, **settings):
    """It has `V` of that type, and does with it what `Order` and `Slot` say."""
    text = f"""program Saver;
{declarations}
var Order, Slot: byte; Found, Ready: boolean; V: {kind};
procedure Update;
begin
    Ready := true;
    case Order of
        {SAVE}: nes.save(Slot, V);
        {LOAD}: Found := nes.load(Slot, V);
        {ERASE}: nes.erase_save(Slot);
    else exit
    end;
    Order := 0;
end;
begin {setup}; nes.on_update(Update); nes.run end."""
    return Rom(text, assets or {}, **settings)


def record(slot, *columns, version=1):
    """As docs/saves.md says. A column is its shape, its name and its data."""

    def hashed(text):
        return crc_hqx(text.encode(), 0xFFFF).to_bytes(2, "little")

    entries = b"".join(hashed(shape) + hashed(name) for shape, name, _ in columns)
    body = bytes([len(columns)]) + entries + b"".join(bytes(data) for *_, data in columns)
    summed = bytes([version, slot]) + (len(body) + 2).to_bytes(2, "little") + body
    return summed + crc_hqx(summed, 0xFFFF).to_bytes(2, "big")


class Playing:
    """`memory` and `run_until` come from the emulator."""

    def __getitem__(self, name):
        return self.variables.select(name).read(self.memory)

    def __setitem__(self, name, value):
        for address, byte in self.variables.select(name).stores(value):
            self.memory[address] = byte

    def start(self, rom):
        self.variables = Variables(rom.layout)
        self.run_until("Ready", 1)

    def address(self, name):
        return self.variables.select(name).addresses()[0]

    def order(self, what, slot):
        self["Slot"], self["Order"] = slot, what
        self.run_until("Order", 0)
        return self

    def save(self, slot, value):
        self["V"] = value
        return self.order(SAVE, slot)

    def erase(self, slot):
        return self.order(ERASE, slot)

    def load(self, slot):
        """None if it gives false, and then `V` must be as it was."""
        before = self["V"]
        if self.order(LOAD, slot)["Found"]:
            return self["V"]
        assert self["V"] == before
        return None


def _with_flash(rom, kept):
    """A new build leaves alone the banks that hold saves."""
    is_flash = kept and rom.layout.cartridge.board.saves == "flash"
    if not is_flash:
        return rom.image
    image, window = bytearray(rom.image), rom.layout.cartridge.board.window
    end = HEADER_BYTES + window * rom.layout.cartridge.banks
    image[end - len(kept) : end] = kept
    return bytes(image)


class Quick(Playing):
    """In Nestopia, which can read a flash chip but not write it."""

    def __init__(self, rom, kept=None):
        has_battery = rom.layout.cartridge.board.saves == "battery"
        self.memory = Nestopia(_with_flash(rom, kept), save_ram=kept if has_battery else None)
        self.start(rom)

    def run_until(self, name, value):
        for _ in range(600):
            if self.memory.run(1)[self.address(name)] == value:
                return
        raise AssertionError(f"{name} never became {value}")

    @property
    def kept(self):
        return self.memory.save_ram


class _Wired(Console):
    is_flash = False

    def __init__(self, image, kept, chance):
        super().__init__(image)
        self.mapper = circuit_of(image, lambda: self.cpu.processorCycles, chance)
        self.is_flash = isinstance(self.mapper, Flash)
        if kept and not self.is_flash:
            self.mapper.ram[:] = kept
        self.ram[:] = chance.randbytes(len(self.ram))
        self.cpu.pc = self[0xFFFC] | self[0xFFFD] << 8
        self.on_change = lambda: None
        self.controls = []  # what is written to PPU_CONTROL

    def __getitem__(self, address):
        if address < CARTRIDGE_RAM_START:
            return super().__getitem__(address)
        if self.is_flash and address >= PRG_START:
            assert not self.mapper.command, "the chip is read in the middle of a command"
            is_polling = self.cpu.pc < PRG_START and address == PRG_START
            assert is_polling or not self.mapper.busy_with(), "the chip is read while it is busy"
        return self.mapper.read(address)

    def __setitem__(self, address, value):
        if address < CARTRIDGE_RAM_START:
            self.controls += [value] * (address == 0x2000)
            super().__setitem__(address, value)
            return
        self.mapper.write(address, value)
        if address < PRG_START or (self.is_flash and address < 0xC000 and self.mapper.work):
            self.on_change()


class Exact(Playing):
    """In py65, from random RAM and registers. `cuts` gathers all that a power cut could leave.

    That changes only with a write, so these are the outcomes of a cut at every cycle.
    """

    FLASH_KEPT = 11 * 0x4000  # as much as sixteen slots take

    def __init__(self, rom, kept=None, seed=0, *, notes_cuts=False):
        self.chance, self.cuts = Random(seed), {}
        symbols = rom.layout.state["symbols"]
        self.saves_end = symbols.get("nes_saves_end", 0) - CARTRIDGE_RAM_START
        self.memory = _Wired(_with_flash(rom, kept), kept, self.chance)
        if notes_cuts:
            self.note_cuts()
        self.step_until(lambda: self.memory.cpu.pc == symbols["nes_run"])
        self.start(rom)

    def step_until(self, is_done):
        for _ in range(MOST_STEPS):
            self.memory.step()
            if is_done():
                return
        raise AssertionError("the program is stuck")

    def run_until(self, name, value):
        ram, address = self.memory.ram, self.address(name)
        self.step_until(lambda: ram[address] == value)

    def _of_saves(self, prg):
        return bytes(prg[-0x4000 - self.FLASH_KEPT : -0x4000])

    @property
    def kept(self):
        circuit = self.memory.mapper
        return self._of_saves(circuit.prg) if self.memory.is_flash else bytes(circuit.ram)

    def note_cuts(self):
        self.cuts, self.memory.on_change = {}, self._note
        return self

    def _note(self):
        circuit = self.memory.mapper
        if not self.memory.is_flash:
            self.cuts.setdefault(bytes(circuit.ram[: self.saves_end]), self.kept)
            return
        is_erasing = len(circuit.work.outcome) > 1
        for progress in (0, 0.01, 0.2, 0.5, 0.8, 0.99, 1) if is_erasing else (0, 0.5, 1):
            left = self._of_saves(circuit.after_power_cut(self.chance, progress))
            self.cuts[left] = left
