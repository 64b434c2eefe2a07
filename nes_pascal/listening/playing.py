"""Runs the driver in py65, for what it writes to the APU."""

from collections.abc import Iterator

from py65.devices.mpu6502 import MPU

from nes_pascal.listening.nsf import PLAY, START

APU, APU_END = 0x4000, 0x4018
_RETURN = 0x0800  # where nothing runs

Writes = list[tuple[int, int]]  # each is a register's offset and a value


class _Memory(list[int]):
    writes: Writes

    def __setitem__(self, address: int, value: int) -> None:  # type: ignore[override]
        if APU <= address < APU_END:
            self.writes.append((address - APU, value))
        else:
            super().__setitem__(address, value)


def frames_of(image: bytes) -> Iterator[Writes]:
    """First what starting it writes, and then each frame's for ever."""
    memory = _Memory(bytes(START) + image)
    cpu = MPU(memory=memory, pc=START)
    while True:
        memory.writes = []
        cpu.stPushWord(_RETURN - 1)
        while cpu.pc != _RETURN:
            cpu.step()
        yield memory.writes
        cpu.pc = PLAY
