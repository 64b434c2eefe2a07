"""Runs the runtime's decoder of tiles by itself, in py65."""

import subprocess
from functools import cache
from random import Random

from py65.devices.mpu6502 import MPU
from py65.memory import ObservableMemory

from support.roms import ROOT, SCRATCH

START, STREAM, PPU_DATA = 0xC000, 0x8000, 0x2007
CONFIGURATION = """
MEMORY { RAM: start = $300, size = $100; ROM: start = $C000, size = $1000, file = %O; }
SEGMENTS { BSS: load = RAM, type = bss; CODE: load = ROM, type = ro; }"""


@cache
def decoder():
    configuration, assembled, linked = (SCRATCH / f"decoder.{each}" for each in ("cfg", "o", "bin"))
    configuration.write_text(CONFIGURATION)
    subprocess.run(["ca65", ROOT / "runtime/boards/unpack_tiles.s", "-o", assembled], check=True)
    subprocess.run(["ld65", "-C", configuration, assembled, "-o", linked], check=True)
    return linked.read_bytes()


def unpacked(stream, seed=0):
    """What it sends, and its cycles. The RAM, the flags and the stream's place are random."""
    chance, sent = Random(seed), bytearray()
    memory, address = ObservableMemory(), STREAM + chance.randrange(512)
    memory.write(0, before := list(chance.randbytes(0x400)))
    memory.write(START, list(decoder()))
    memory.write(address, list(stream))
    memory.subscribe_to_write([PPU_DATA], lambda _, value: sent.append(value))
    cpu = MPU(memory, START)
    cpu.x, cpu.y = divmod(address, 256)
    cpu.sp, cpu.p = 0xF0, cpu.p | chance.randrange(256) & 0xC3
    while cpu.sp <= 0xF0:
        cpu.step()
    changed = {n for n, value in enumerate(before) if memory[n] != value}
    assert changed <= {*range(8), *range(0x1F0 - 3, 0x1F1), *range(0x300, 0x308)}
    return bytes(sent), cpu.processorCycles
