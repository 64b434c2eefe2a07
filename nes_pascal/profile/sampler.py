"""Counts the cycles spent at each address and in each frame. Waiting is not counted."""

from collections import Counter
from typing import NamedTuple

from nes_pascal.build.failed_checks import FailedCheck, failed_check, has_failed
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.profile.console import Console
from nes_pascal.profile.waits import Ending, Wait, Waits

MAX_SETUP_FRAMES = 300


class Frame(NamedTuple):
    cycles: int
    wait: Wait
    line: int  # the address of the last Pascal that ran outside the NMI

    @property
    def is_missed(self) -> bool:
        return self.wait.ending in (Ending.BUSY, Ending.STALLED)


class Samples(NamedTuple):
    by_address: Counter[int]
    frames: list[Frame]
    updates: int | None  # how many finished; None without `nes.on_update`
    failure: FailedCheck | None  # which ended the run


class _Run:
    def __init__(self, image: bytes, layout: Layout) -> None:
        self.console, self.waits = Console(image), Waits(layout)
        symbols = layout.state["symbols"]
        self.next_update = symbols["nes_next_frame"] if self.waits.has_frame_loop else None
        self.by_address = Counter[int]()
        self.updates = self.line = 0
        self.is_in_update = False

    def frame(self) -> Frame:
        """A loop that comes round to the same state, and changes nothing, is waiting or stuck."""
        console, cpu, waits, total = self.console, self.console.cpu, self.waits, 0
        seen: set[tuple[int, ...]] = set()
        while True:
            address, before = cpu.pc, cpu.processorCycles
            if console.step():
                return Frame(total, Wait(Ending.BUSY), self.line)
            self.by_address[address] += (cost := cpu.processorCycles - before)
            total += cost
            if address in waits.pascal and not console.is_in_nmi:
                self._ran_pascal(address)
            if console.has_changed or address in waits.never_waiting:
                console.has_changed = False
                seen.clear()
            elif cpu.pc <= address:
                if (state := (cpu.pc, cpu.a, cpu.x, cpu.y, cpu.p, cpu.sp)) in seen:
                    return Frame(total, self._wait_for_the_vblank(), self.line)
                seen.add(state)

    def _ran_pascal(self, address: int) -> None:
        has_finished = self.console.cpu.pc == self.next_update
        self.updates += has_finished and self.is_in_update
        self.is_in_update = self.waits.has_frame_loop and not has_finished
        self.line = address

    def _wait_for_the_vblank(self) -> Wait:
        cpu = self.console.cpu
        lap = [(cpu.sp, cpu.pc)]
        while not (is_over := self.console.step()) and (cpu.sp, cpu.pc) != lap[0]:
            lap.append((cpu.sp, cpu.pc))
        if not is_over:
            cpu.processorCycles = max(cpu.processorCycles, self.console.next_vblank)
            self.console.step()
        return self.waits.of([address for _, address in sorted(lap)[::-1]], self.is_in_update)


def sample(image: bytes, layout: Layout, buttons: list[int]) -> Samples:
    """From the first NMI on. There are no frames if that never comes."""
    run, frames = _Run(image, layout), []
    console, symbols = run.console, layout.state["symbols"]
    read = console.__getitem__
    for _ in range(MAX_SETUP_FRAMES):
        run.frame()
        if console.is_nmi_on:
            run.by_address, run.updates = Counter(), 0
            for console.buttons in buttons:
                frames.append(run.frame())
                if has_failed(read, symbols):
                    break
            break
    updates = run.updates if run.waits.has_frame_loop else None
    if not has_failed(read, symbols):
        return Samples(run.by_address, frames, updates, None)
    run.frame()  # the report may be only partly written
    return Samples(run.by_address, frames, updates, failed_check(read, symbols))
