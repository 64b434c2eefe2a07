"""Runs a ROM of any board for its writes to the APU, and writes songs of a game's size."""

import random

from py65.devices.mpu6502 import MPU

from nes_pascal.cartridge.mappers import mapper_of
from support.audio import APU, BLANK, Apu
from support.tracker import NAMES


class BankedListener:
    """The test says where each NMI falls. The board and the RAM start as noise."""

    def __init__(self, image):
        chance = random.Random(1)
        self.mapper, self.ram = mapper_of(image, chance), bytearray(chance.randbytes(0x800))
        self.apu, self.writes, self.is_nmi_on = Apu(), [], False
        self.cpu = MPU(memory=self, pc=self[0xFFFC] | self[0xFFFD] << 8)
        self.cpu.cycletime[0xCE] = 6  # py65 1.2 says 3 for `dec`
        while not self.is_nmi_on:
            self.cpu.step()

    def __getitem__(self, address):
        if address >= 0x6000:
            return self.mapper.read(address)
        return self.ram[address] if address < 0x800 else 0x80 * (address == 0x2002)

    def __setitem__(self, address, value):
        if address < 0x800:
            self.ram[address] = value
        elif address >= 0x6000:
            self.mapper.write(address, value)
        elif address == 0x2000:
            self.is_nmi_on = value >= 0x80
        elif APU <= address < APU + 0x16:
            self.apu.write(address - APU, value)
            self.writes.append((address, value))

    def step(self, instructions):
        for _ in range(instructions):
            self.cpu.step()

    def interrupt(self):
        """Gives its writes to the APU, and its cycles."""
        cpu, self.writes = self.cpu, []

        def state():
            return cpu.a, cpu.x, cpu.y, cpu.pc, list(self.mapper.slots)

        before, depth, start = state(), cpu.sp, cpu.processorCycles
        cpu.nmi()
        while cpu.sp != depth:
            cpu.step()
            assert cpu.processorCycles < start + 20_000, "the NMI has hung"
        assert state() == before
        return self.writes, cpu.processorCycles - start


def long_module(seed, patterns=8, instruments=12, macro_length=12):
    """A pattern takes about 400 bytes. Two seeds have no instrument in common."""
    chance, lines = random.Random(seed), []
    for number in range(instruments):
        levels = (chance.randint(1, 15) for _ in range(macro_length))
        lines.append(f"MACRO 0 {number} -1 -1 0 : {' '.join(map(str, levels))}")
        lines.append(f"MACRO 1 {number} 0 -1 0 : 0 {chance.randrange(13)} {chance.randrange(13)}")
        lines.append(f"INST2A03 {number} {number} {number} -1 -1 -1")
    lines.append('TRACK 64 6 150 "long"')
    lines += [f"ORDER {n:02X} : {f'{n:02X} ' * 4}00" for n in range(patterns)]

    def cell(channel):
        tonal = f"{chance.choice(NAMES)}{chance.randrange(1, 6)}"
        note = f"{chance.randrange(16):X}-#" if channel == 3 else tonal
        return f"{note} {chance.randrange(instruments):02X} . ..."

    for pattern in range(patterns):
        lines.append(f"PATTERN {pattern:02X}")
        for row in range(64):
            cells = [cell(n) if chance.random() < 0.6 else BLANK for n in range(4)]
            lines.append(f"ROW {row:02X} : {' : '.join(cells)} : {BLANK}")
    return "\n".join(lines) + "\n"
