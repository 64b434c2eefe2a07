"""Runs a ROM for what it writes to the APU, and writes small FamiTracker modules."""

import random
import re
from copy import copy, deepcopy
from itertools import product

from py65.devices.mpu6502 import MPU

from support.roms import Rom, program
from support.tracker import NAMES

APU, RTI = 0x4000, 0x40
BLANK = "... .. . ..."


class Apu:
    """What the channels sound, given the registers' last values."""

    def __init__(self):
        self.registers = {}
        self.restarts = []  # the pulse channels whose wave has been restarted

    def write(self, offset, value):
        self.registers[offset] = value
        self.restarts += [offset // 4] * (offset in (3, 7))

    def heard(self):
        assert self.registers[0x15] & 0x0F == 0x0F
        return [self._channel(number) for number in range(4)]

    def _channel(self, number):
        first, sweep, low, high = (self.registers.get(4 * number + n) for n in range(4))
        assert high is not None, "the length counter was never loaded"
        if number == 2:
            assert first & 0x80, "the length counter is running"
            return (15, high << 8 | low, 0) if first & 0x7F else None
        assert first & 0x30 == 0x30, "the length counter or the envelope is running"
        if not first & 15:
            return None
        if number == 3:
            return first & 15, low & 15, low >> 7
        assert sweep & 0x88, "the idle sweep unit mutes low notes"
        return first & 15, high << 8 | low, first >> 6


class Listener:
    """A CPU on plain memory, which is fast. The program runs until it waits, between NMIs."""

    def __init__(self, image):
        self.memory = [*random.Random(1).randbytes(0x800), *bytes(0x7800), *image[16:0x8010]]
        self.memory[0x2002] = 0x80
        self.memory[APU : APU + 0x16] = [None] * 0x16
        self.cpu = MPU(memory=self.memory, pc=self.memory[0xFFFC] | self.memory[0xFFFD] << 8)
        self.cpu.cycletime[0xCE] = 6  # py65 1.2 says 3 for `dec`
        self.apu, self.cycles = Apu(), []
        while self.memory[0x2000] < 0x80:
            self.cpu.step()
        self._collect()

    def copy(self):
        other = copy(self)
        other.cpu, other.apu, other.memory = copy(self.cpu), deepcopy(self.apu), self.memory[:]
        other.cpu.memory, other.cycles = other.memory, []
        return other

    def _collect(self):
        for offset, value in enumerate(self.memory[APU : APU + 0x16]):
            if value is not None:
                self.apu.write(offset, value)
        self.memory[APU : APU + 0x16] = [None] * 0x16

    def run_until_waiting(self):
        """Gives the number of instructions."""
        cpu, seen = self.cpu, set()
        while (state := (cpu.pc, cpu.a, cpu.x, cpu.y)) not in seen:
            seen.add(state)
            cpu.step()
        return len(seen)

    def interrupt(self):
        cpu, memory, start = self.cpu, self.memory, self.cpu.processorCycles
        before = cpu.a, cpu.x, cpu.y, cpu.sp, cpu.pc
        cpu.nmi()
        while memory[cpu.pc] != RTI:
            cpu.step()
        cpu.step()
        assert (cpu.a, cpu.x, cpu.y, cpu.sp, cpu.pc) == before
        self.cycles.append(cpu.processorCycles - start)
        self.apu.restarts = []
        self._collect()
        return self.apu.heard()

    def frame(self):
        self.run_until_waiting()
        return self.interrupt()

    def frames(self, count):
        return [self.frame() for _ in range(count)]


def listen(after, declarations="", before="", **assets):
    return Listener(Rom(program(declarations, before, after), assets).image)


def wait(frames):
    return "nes.wait_frame; " * frames


def module(rows, head="", speed=2, tempo=150):
    """A song of one pattern. A row is its first channels' cells, with `:` between them."""
    lines = [head, "INST2A03 0 -1 -1 -1 -1 -1", f'TRACK {len(rows)} {speed} {tempo} "tune"']
    lines += ["COLUMNS : 1 1 1 1 1", "ORDER 00 : 00 00 00 00 00", "PATTERN 00"]
    for number, row in enumerate(rows):
        cells = [cell.strip() or BLANK for cell in row.split(":")]
        lines.append(f"ROW {number:02X} : {' : '.join((cells + [BLANK] * 5)[:5])}")
    return "\n".join(lines) + "\n"


def saved(folder, text, name="tune.txt"):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder / name


def _random_macro(chance, kind):
    setting = chance.randrange(3) * (kind == 1)
    low, high = [(0, 15), (0, 95) if setting == 1 else (-14, 14), (-127, 127), (-9, 9), (0, 3)][
        kind
    ]
    values = [chance.randint(low, high) for _ in range(chance.choice([1, 1, 2, 3, 5, 7]))]
    loop, release = (chance.choice([-1, chance.randrange(len(values))]) for _ in range(2))
    return f"{loop} {release} {setting} : {' '.join(map(str, values))}"


def _random_cell(chance, channel, values):
    tonal = f"{chance.choice(NAMES)}{chance.randrange(8)}"
    note = f"{chance.randrange(16):X}-#" if channel == 3 else tonal
    effects = [
        f"{letter}{chance.randrange(values[letter]) * (chance.random() < 0.7):02X}"
        if chance.random() < 0.4
        else "..."
        for letter in chance.sample(sorted(values), 2)
    ]
    return " ".join(
        [
            chance.choice([note, note, note, "...", "...", "===", "===", "---"]),
            chance.choice(["..", f"{chance.randrange(8):02X}"]),
            chance.choice([".", ".", f"{chance.randrange(16):X}"]),
            *effects,
        ]
    )


def sample_lines(number, data):
    return [f'DPCMDEF {number} {len(data)} "drum"', f"DPCM : {data.hex(' ')}"]


KICK, SNARE = (random.Random(n).randbytes(size) for n, size in enumerate((129, 1025)))
# For instrument 0: C-3 is the kick, D-3 the snare at half the rate, and E-3 the kick in a loop.
KIT = "\n".join(
    [
        *sample_lines(0, KICK),
        *sample_lines(1, SNARE),
        "KEYDPCM 0 3 0 0 15 0 0 -1",
        "KEYDPCM 0 3 2 1 12 0 0 40",
        "KEYDPCM 0 3 4 0 15 1 0 -1",
    ]
)


def _random_kit(chance):
    """Every instrument has a sample for each C."""
    lines = [line for n in range(3) for line in sample_lines(n, chance.randbytes(193 + 16 * n))]
    for instrument, octave in product(range(8), range(8)):
        key = chance.randrange(3), chance.choice([9, 15]), 0, 0, chance.choice([-1, 40])
        lines.append(f"KEYDPCM {instrument} {octave} 0 {' '.join(map(str, key))}")
    return lines


def random_module(seed, *, ends=False, everything=False, fork=False):
    """With every kind of macro, and the effects that `tracker.py` plays or else all of them. Unless
    it ends, it also jumps about.
    """
    chance = random.Random(seed)
    lines = [
        f"# {'Dn-' * fork}FamiTracker text export",
        f"VIBRATO {int(not everything or seed % 4 > 0)}",
    ]
    lines += [f"MACRO {k} {n} {_random_macro(chance, k)}" for k in range(5) for n in range(4)]
    for number in range(8):
        macros = (chance.choice([-1, chance.randrange(4)]) for _ in range(5))
        lines.append(f'INST2A03 {number} {" ".join(map(str, macros))} "any"')
    lines += _random_kit(chance) if everything else []
    lines.append(f'TRACK 12 {chance.randint(2, 7)} {chance.choice([0, 150, 97, 131])} "random"')
    for frame in range(3):
        patterns = [f"{chance.randrange(3):02X}" for _ in range(4)]
        lines.append(f"ORDER {frame:02X} : {' '.join(patterns)} {frame:02X}")
    usual = dict.fromkeys("012347APQR", 256) | {"G": 8, "S": 12, "V": 4}
    usual |= dict.fromkeys("MNT", 256) | {"L": 12} if fork else {}
    sweeps = dict.fromkeys("HI", 256) if everything else {}
    for pattern in range(3):
        lines.append(f"PATTERN {pattern:02X}")
        for row in range(12):
            flow = usual | {"F": 9} | ({"B": 4, "D": 14} if row > 5 and not ends else {})
            cells = [
                _random_cell(chance, n, flow | (sweeps if n < 2 else {}))
                if chance.random() < 0.5
                else BLANK
                for n in range(4)
            ]
            drum = BLANK
            if everything and chance.random() < 0.5:
                drum = _random_cell(chance, 4, {"G": 8, "S": 12, "W": 16, "X": 5, "Y": 3, "Z": 128})
                drum = re.sub("^[A-G][-#]", "C-", drum)
            last = " C00" if ends and (pattern, row) == (2, 11) else ""
            lines.append(f"ROW {row:02X} : {' : '.join(cells)} : {drum}{last}")
    return "\n".join(lines) + "\n"
