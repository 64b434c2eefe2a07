"""Counts the cycles spent at each place and in each frame. Waiting is not counted."""

from collections import Counter
from typing import NamedTuple

from nes_pascal.build.failed_checks import FailedCheck, failed_check, has_failed
from nes_pascal.cartridge.memory_map import PRG_START
from nes_pascal.cartridge.timing import Timing
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.profile.banks import Crossing, crossing_places
from nes_pascal.profile.console import Console
from nes_pascal.profile.script import Script
from nes_pascal.profile.waits import Ending, Wait, Waits

MAX_SETUP_SECONDS = 5
# Unless these are 0, the next NMI turns the picture off.
_BLANKING = ("nes_blank_frames", "nes_dark")


class Frame(NamedTuple):
    cycles: int
    wait: Wait
    line: int  # the place of the last Pascal that ran outside the NMI
    is_loading: bool  # the picture is off, or the program has asked for that

    @property
    def is_missed(self) -> bool:
        return self.wait.ending in (Ending.BUSY, Ending.STALLED) and not self.is_loading


class Samples(NamedTuple):
    timing: Timing
    by_place: Counter[int]  # without the changes of bank
    changing_banks: Counter[int]  # by the place of what they were changed for
    frames: list[Frame]
    updates: int | None  # how many finished; None without `nes.on_update`
    failure: FailedCheck | None  # which ended the run


class Run:
    def __init__(self, image: bytes, layout: Layout, region: str) -> None:
        self.console, self.waits = Console(image, region), Waits(layout)
        symbols = layout.state["symbols"]
        self.next_update = symbols["nes_next_frame"] if self.waits.has_frame_loop else None
        self.blanking = [symbols[name] for name in _BLANKING if name in symbols]
        self.crossing_places = crossing_places(layout)
        self.crossings = {is_in_nmi: Crossing(self._byte_at) for is_in_nmi in (False, True)}
        self.by_place, self.changing_banks = Counter[int](), Counter[int]()
        self.updates = self.line = 0
        self.is_in_update = False

    def _byte_at(self, place: int) -> int:
        return self.console.mapper.prg[place - PRG_START] if place >= PRG_START else 0

    def frame(self) -> Frame:
        """A loop that comes round to the same state, and changes nothing, is waiting or stuck.

        Code in RAM is there to work the flash chip, which changes unseen.
        """
        console, cpu, waits, total = self.console, self.console.cpu, self.waits, 0
        mapper = console.mapper
        seen: set[tuple[int, ...]] = set()
        while True:
            address, before, is_in_nmi = cpu.pc, cpu.processorCycles, console.is_in_nmi
            place = mapper.place(address)
            if console.step():
                return self._ended(total, Wait(Ending.BUSY))
            total += (cost := cpu.processorCycles - before)
            crossing = self.crossings[is_in_nmi]
            if place in self.crossing_places:
                crossing.cycles += cost
            else:
                if crossing.cycles:
                    crossing.leave(place, self.changing_banks)
                crossing.cause = place
                self.by_place[place] += cost
            if place in waits.pascal and not is_in_nmi:
                self._ran_pascal(place)
            if console.has_changed or place in waits.never_waiting or place < PRG_START:
                console.has_changed = False
                seen.clear()
            elif cpu.pc <= address:
                if (state := (cpu.pc, cpu.a, cpu.x, cpu.y, cpu.p, cpu.sp, *mapper.slots)) in seen:
                    if (wait := console.cycles_until_irq()) is None or wait <= 0:
                        return self._ended(total, self._wait_for_the_vblank())
                    cpu.processorCycles += wait
                    seen.clear()
                seen.add(state)

    def _ended(self, cycles: int, wait: Wait) -> Frame:
        is_going_off = any(self.console[address] for address in self.blanking)
        return Frame(cycles, wait, self.line, is_going_off or not self.console.is_picture_on)

    def take_counts(self) -> tuple[Counter[int], Counter[int]]:
        """`by_place` and `changing_banks`, which then start again."""
        for crossing in self.crossings.values():
            crossing.settle(self.changing_banks)
        counts = self.by_place, self.changing_banks
        self.by_place, self.changing_banks = Counter(), Counter()
        return counts

    def _ran_pascal(self, place: int) -> None:
        has_finished = self.console.cpu.pc == self.next_update
        self.updates += has_finished and self.is_in_update
        self.is_in_update = self.waits.has_frame_loop and not has_finished
        self.line = place

    def _wait_for_the_vblank(self) -> Wait:
        cpu, place_of = self.console.cpu, self.console.mapper.place
        lap = [(cpu.sp, place_of(cpu.pc))]
        while (
            not (is_over := self.console.step()) and (now := (cpu.sp, place_of(cpu.pc))) != lap[0]
        ):
            lap.append(now)
        if not is_over:
            cpu.processorCycles = max(cpu.processorCycles, self.console.next_vblank)
            self.console.step()
        return self.waits.of([place for _, place in sorted(lap)[::-1]], self.is_in_update)


def sample(image: bytes, layout: Layout, buttons: list[int], region: str = "") -> Samples:
    return sample_script(image, layout, Script(buttons), region)


def sample_script(image: bytes, layout: Layout, script: Script, region: str = "") -> Samples:
    """From the first NMI on. There are no frames if that never comes."""
    run, frames = Run(image, layout, region), list[Frame]()
    console, symbols = run.console, layout.state["symbols"]
    read = console.__getitem__
    if script.saves:
        console.mapper.ram[:] = script.saves
    for _ in range(MAX_SETUP_SECONDS * console.timing.frame_rate):
        run.frame()
        if console.is_nmi_on:
            run.take_counts()
            run.updates = 0
            for console.buttons in script.buttons:
                for address, byte in script.stores.get(len(frames), ()):
                    console[address] = byte
                frames.append(run.frame())
                if has_failed(read, symbols):
                    break
            break
    updates = run.updates if run.waits.has_frame_loop else None
    samples = Samples(console.timing, *run.take_counts(), frames, updates, None)
    if not has_failed(read, symbols):
        return samples
    run.frame()  # the report may be only partly written
    return samples._replace(failure=failed_check(read, symbols))
