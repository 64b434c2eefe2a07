"""Counts the cycles spent at each address and in each frame. Waiting is not counted."""

from collections import Counter
from typing import NamedTuple

from nes_pascal.build.failed_checks import FailedCheck, failed_check, has_failed
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.profile.console import Console

MAX_SETUP_FRAMES = 300


class Frame(NamedTuple):
    cycles: int
    is_missed: bool  # the program was still busy when it ended


class Samples(NamedTuple):
    by_address: Counter[int]
    frames: list[Frame]
    failure: FailedCheck | None  # which ended the run


def _run_frame(console: Console, by_address: Counter[int], never_waiting: set[int]) -> Frame:
    """A loop that comes round to the same state without writing can only be waiting, or stuck."""
    cpu, total = console.cpu, 0
    seen: set[tuple[int, ...]] = set()
    while True:
        address, before = cpu.pc, cpu.processorCycles
        if console.step():
            return Frame(total, True)
        by_address[address] += (cost := cpu.processorCycles - before)
        total += cost
        if console.has_written or address in never_waiting:
            console.has_written = False
            seen.clear()
        elif cpu.pc <= address:
            if (state := (cpu.pc, cpu.a, cpu.x, cpu.y, cpu.p, cpu.sp)) in seen:
                cpu.processorCycles = max(cpu.processorCycles, console.next_vblank)
                console.step()
                return Frame(total, False)
            seen.add(state)


def _never_waiting(layout: Layout) -> set[int]:
    """Under `nes.on_update` the runtime does the waiting, and none of the program's own code."""
    routines = layout.routines if layout.state["hasFrameLoop"] else []
    return {address for each in routines for address in range(each.start, each.start + each.size)}


def sample(image: bytes, layout: Layout, buttons: list[int]) -> Samples:
    """From the first NMI on. There are no frames if that never comes."""
    console, by_address, frames = Console(image), Counter[int](), []
    read, symbols, busy = console.__getitem__, layout.state["symbols"], _never_waiting(layout)
    for _ in range(MAX_SETUP_FRAMES):
        _run_frame(console, Counter(), set())
        if console.is_nmi_on:
            for console.buttons in buttons:
                frames.append(_run_frame(console, by_address, busy))
                if has_failed(read, symbols):
                    break
            break
    if not has_failed(read, symbols):
        return Samples(by_address, frames, None)
    _run_frame(console, Counter(), set())  # the report may be only partly written
    return Samples(by_address, frames, failed_check(read, symbols))
