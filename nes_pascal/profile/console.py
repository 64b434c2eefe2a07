"""As much of an NES as timing needs: py65's CPU, RAM, the cartridge, the picture's clock, pads."""

from py65.devices.mpu6502 import MPU

from nes_pascal.cartridge.flash import circuit_of
from nes_pascal.cartridge.header import read_header
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START, PRG_START, RAM_END
from nes_pascal.cartridge.timing import timing_of

DMA_CYCLES = 513
_DEC_ABSOLUTE = 0xCE
_RESET_VECTOR = 0xFFFC
_BOTH_LAYERS, _HIT, _LAST_LINE = 0x18, 0x40, 239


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
        self.mask, self.sprite_line = 0, 256  # where sprite 0 starts
        self._was_hit = False  # by it, in the last picture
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
            value, self.vblank_flag = self._status(), False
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
        elif address == 0x2001:
            self.mask = value
        elif address == 0x2006:
            self.video_address = (self.video_address << 8 | value) & 0x3FFF
        elif address == 0x2007:
            self.video[self.video_address] = value
            self.video_address = self.video_address + 1 & 0x3FFF
        elif address == 0x4014:
            self.cpu.processorCycles += DMA_CYCLES
            self.sprite_line = self.ram[value << 8 & 0x7FF] + 1
        elif address == 0x4016:
            self.shifters = [self.buttons & 0xFF, self.buttons >> 8]

    @property
    def since_vblank(self) -> int:
        """The cycles since the last one began."""
        cycles: int = self.cpu.processorCycles
        return cycles + self.timing.frame_cycles - self.next_vblank

    @property
    def is_picture_on(self) -> bool:
        return bool(self.mask & _BOTH_LAYERS)

    @property
    def _will_hit(self) -> bool:
        """Sprite 0 is taken to touch the background on its first line."""
        return self.mask & _BOTH_LAYERS == _BOTH_LAYERS and self.sprite_line <= _LAST_LINE

    def _status(self) -> int:
        """Waiting for sprite 0 is time spent, and no idling."""
        self.has_changed |= self._will_hit
        if self.since_vblank < self.timing.vblank_cycles:
            return (0x80 if self.vblank_flag else 0) | (_HIT if self._was_hit else 0)
        is_past = self.since_vblank >= self.timing.cycles_to(self.sprite_line)
        return _HIT if self._will_hit and is_past else 0

    def cycles_until_irq(self) -> int | None:
        line = self.mapper.irq_line
        return None if line is None else self.timing.cycles_to(line) - self.since_vblank

    @property
    def is_in_nmi(self) -> bool:
        return self._interrupted_stack is not None

    def step(self) -> bool:
        """Runs one instruction, or else starts a vblank and says so."""
        if self.cpu.processorCycles < self.next_vblank:
            if (wait := self.cycles_until_irq()) is not None and wait <= 0:
                self.cpu.irq()
            self.cpu.step()
            if self.cpu.sp == self._interrupted_stack:
                self._interrupted_stack = None
            return False
        self.next_vblank += self.timing.frame_cycles
        self.vblank_flag, self._was_hit = True, self._will_hit
        if self.is_nmi_on:
            if not self.is_in_nmi:
                self._interrupted_stack = self.cpu.sp
            self.cpu.nmi()
        return True
