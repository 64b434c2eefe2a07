"""Counts the cycles spent at each address and in each frame. Waiting is not counted."""

from collections import Counter
from typing import NamedTuple

from nes_pascal.profile.console import Console

MAX_SETUP_FRAMES = 300


class Frame(NamedTuple):
    cycles: int
    is_missed: bool  # the program was still busy when it ended


class Samples(NamedTuple):
    by_address: Counter[int]
    frames: list[Frame]


def _run_frame(console: Console, by_address: Counter[int]) -> Frame:
    """A loop that comes round to the same state without writing can only be waiting."""
    cpu, total = console.cpu, 0
    seen: set[tuple[int, ...]] = set()
    while True:
        address, before = cpu.pc, cpu.processorCycles
        if console.step():
            return Frame(total, True)
        by_address[address] += (cost := cpu.processorCycles - before)
        total += cost
        if console.has_written:
            console.has_written = False
            seen.clear()
        elif cpu.pc <= address:
            if (state := (cpu.pc, cpu.a, cpu.x, cpu.y, cpu.p, cpu.sp)) in seen:
                cpu.processorCycles = max(cpu.processorCycles, console.next_vblank)
                console.step()
                return Frame(total, False)
            seen.add(state)


def sample(image: bytes, buttons: list[int]) -> Samples:
    """From the first NMI on. There are no frames if that never comes."""
    console, samples = Console(image), Samples(Counter(), [])
    for _ in range(MAX_SETUP_FRAMES):
        _run_frame(console, Counter())
        if console.is_nmi_on:
            for console.buttons in buttons:
                samples.frames.append(_run_frame(console, samples.by_address))
            break
    return samples
