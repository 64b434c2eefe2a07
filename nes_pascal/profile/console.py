"""As much of an NES as timing needs: py65's CPU, RAM, the cartridge, the vblank and the pads."""

from py65.devices.mpu6502 import MPU

from nes_pascal.cartridge.flash import circuit_of
from nes_pascal.cartridge.header import read_header
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START, PRG_START, RAM_END
from nes_pascal.cartridge.timing import timing_of

DMA_CYCLES = 513
_DEC_ABSOLUTE = 0xCE
_RESET_VECTOR = 0xFFFC


class Console:
    def __init__(self, image: bytes, region: str = "") -> None:
        """Without a `region`, it is the console that the ROM's header asks for."""
        self.mapper = circuit_of(image, lambda: self.cpu.processorCycles)
        self.timing = timing_of(region or read_header(image).region)
        self.ram, self.video = bytearray(RAM_END), bytearray(0x4000)
        self.video_address = self.read_buffer = 0
        self.is_nmi_on = self.vblank_flag = self.has_changed = False
        self._interrupted_stack: int | None = None
        self.next_vblank = self.timing.frame_cycles
        self.buttons = 0  # a byte for each pad; bit 0 is A
        self.shifters = [0, 0]
        self.cpu = MPU(memory=self, pc=self[_RESET_VECTOR] | self[_RESET_VECTOR + 1] << 8)
        self.cpu.cycletime[_DEC_ABSOLUTE] = 6  # py65 1.2 says 3

    def __getitem__(self, address: int) -> int:
        if address >= CARTRIDGE_RAM_START:
            return self.mapper.read(address)
        if address < 0x2000:
            return self.ram[address & 0x7FF]
        value = 0
        if address == 0x2002:
            since = self.cpu.processorCycles + self.timing.frame_cycles - self.next_vblank
            value, self.vblank_flag = (
                0x80 if self.vblank_flag and since < self.timing.vblank_cycles else 0,
                False,
            )
        elif address == 0x2007:
            value, self.read_buffer = self.read_buffer, self.video[self.video_address]
            self.video_address = self.video_address + 1 & 0x3FFF
        elif address in (0x4016, 0x4017):
            self.shifters[address & 1], value = divmod(self.shifters[address & 1], 2)
        return value

    def __setitem__(self, address: int, value: int) -> None:
        if address >= CARTRIDGE_RAM_START:  # a loop may change banks and still only be waiting
            self.has_changed |= address < PRG_START and self.mapper.read(address) != value
            self.mapper.write(address, value)
            return
        self.has_changed |= address >= 0x2000 or self.ram[address & 0x7FF] != value
        if address < 0x2000:
            self.ram[address & 0x7FF] = value
        elif address == 0x2000:
            self.is_nmi_on = value >= 0x80
        elif address == 0x2006:
            self.video_address = (self.video_address << 8 | value) & 0x3FFF
        elif address == 0x2007:
            self.video[self.video_address] = value
            self.video_address = self.video_address + 1 & 0x3FFF
        elif address == 0x4014:
            self.cpu.processorCycles += DMA_CYCLES
        elif address == 0x4016:
            self.shifters = [self.buttons & 0xFF, self.buttons >> 8]

    @property
    def is_in_nmi(self) -> bool:
        return self._interrupted_stack is not None

    def step(self) -> bool:
        """Runs one instruction, or else starts a vblank and says so."""
        if self.cpu.processorCycles < self.next_vblank:
            self.cpu.step()
            if self.cpu.sp == self._interrupted_stack:
                self._interrupted_stack = None
            return False
        self.next_vblank += self.timing.frame_cycles
        self.vblank_flag = True
        if self.is_nmi_on:
            if not self.is_in_nmi:
                self._interrupted_stack = self.cpu.sp
            self.cpu.nmi()
        return True
