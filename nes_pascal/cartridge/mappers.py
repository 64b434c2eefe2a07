"""Each board's circuit, as the CPU sees it from $6000 up: for the profiler, and for tests."""

from random import Random

from nes_pascal.cartridge.boards import KIB
from nes_pascal.cartridge.header import HEADER_BYTES, read_header
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_BYTES, CARTRIDGE_RAM_START, PRG_START

_SLOT = 8 * KIB


class Mapper:
    """A board without a window. With `chance`, its registers and RAM start as noise."""

    irq_line: int | None = None  # of the next picture, if a counter is set in the vblank

    def __init__(self, image: bytes, chance: Random | None = None) -> None:
        cartridge = read_header(image)
        self.prg = bytearray(image[HEADER_BYTES : HEADER_BYTES + cartridge.prg_bytes])
        size = CARTRIDGE_RAM_BYTES if cartridge.has_ram else 0
        self.ram = bytearray(chance.randbytes(size) if chance else size)
        self.is_ram_on = True
        self.slots = [0] * 4  # the offset that each 8 KiB from $8000 shows
        self.show(0, 1, 2, 3)
        self.power_on(chance.randbytes(12) if chance else bytes(12))

    def power_on(self, noise: bytes) -> None:
        """Sets the registers."""

    def show(self, *numbers: int) -> None:
        self.slots = [number * _SLOT % len(self.prg) for number in numbers]

    def place(self, address: int) -> int:
        """As `Cartridge` counts them."""
        if address < PRG_START:
            return address
        return PRG_START + self.slots[address >> 13 & 3] + (address & _SLOT - 1)

    def read(self, address: int) -> int:
        if address >= PRG_START:
            return self.prg[self.slots[address >> 13 & 3] + (address & _SLOT - 1)]
        return self.ram[address - CARTRIDGE_RAM_START] if self.ram and self.is_ram_on else 0

    def write(self, address: int, value: int) -> None:
        if address >= PRG_START:
            self.write_register(address, value)
        elif self.ram and self.is_ram_on:
            self.ram[address - CARTRIDGE_RAM_START] = value

    def write_register(self, address: int, value: int) -> None:
        """The choice of tiles does not concern the CPU."""


class Latch(Mapper):
    def power_on(self, noise: bytes) -> None:
        self.select(noise[0])

    def select(self, bank: int) -> None:
        self.show(2 * bank, 2 * bank + 1, -2, -1)

    def write_register(self, address: int, value: int) -> None:
        self.select(value & self.read(address))  # the ROM drives the bus too


class Mmc1(Mapper):
    _EMPTY = 0x10  # the shift register; this bit marks how far it has got

    def power_on(self, noise: bytes) -> None:
        self.registers = [each & 31 for each in noise[:4]]
        self.shifter = noise[4] & 31 or self._EMPTY
        self.update()

    def write_register(self, address: int, value: int) -> None:
        is_last, self.shifter = self.shifter & 1, self.shifter >> 1 | (value & 1) << 4
        if value & 0x80:
            self.registers[0] |= 0x0C
        elif is_last:
            self.registers[address >> 13 & 3] = self.shifter
        else:
            return
        self.shifter = self._EMPTY
        self.update()

    def update(self) -> None:
        mode, bank = self.registers[0] >> 2 & 3, self.registers[3] & 15
        low, high = (bank & 14, bank | 1) if mode < 2 else (0, bank) if mode == 2 else (bank, -1)
        self.show(2 * low, 2 * low + 1, 2 * high, 2 * high + 1)
        self.is_ram_on = not self.registers[3] & 16


class Mmc3(Mapper):
    def power_on(self, noise: bytes) -> None:
        self.registers, self.selected = list(noise[:8]), noise[8]
        self.latch = 0
        self.is_ram_on = noise[9] & 0xC0 == 0x80
        self.update()

    def write_register(self, address: int, value: int) -> None:
        match address & 0xE001:
            case 0x8000:
                self.selected = value
            case 0x8001:
                self.registers[self.selected & 7] = value
            case 0xA001:
                self.is_ram_on = value & 0xC0 == 0x80
            case 0xC000:
                self.latch = value
            case 0xE000 | 0xE001:
                self.irq_line = self.latch - 1 if address & 1 else None
        self.update()

    def update(self) -> None:
        first, second = self.registers[6:]
        self.show(*((-2, second, first) if self.selected & 0x40 else (first, second, -2)), -1)


_BY_NUMBER: dict[int, type[Mapper]] = {0: Mapper, 1: Mmc1, 2: Latch, 3: Mapper, 4: Mmc3, 30: Latch}


def mapper_of(image: bytes, chance: Random | None = None) -> Mapper:
    return _BY_NUMBER[read_header(image).board.number](image, chance)
