"""Steps through an instrument's macros."""

from nes_pascal.assets.formats.famitracker.module import ARPEGGIO, MACRO_KINDS, Macro, Module

FROM_NOTE, FIXED, CUMULATIVE, SCHEME = range(4)  # an arpeggio's settings
ABSOLUTE = 1  # and a pitch macro's, in the forks
ENDED, HALTED = -1, -2  # in place of a place; a fixed arpeggio has work to do in between


class Macros:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.macros: list[Macro | None] = [None for _ in MACRO_KINDS]
        self.places = [HALTED for _ in MACRO_KINDS]
        self.is_released = False

    @property
    def are_running(self) -> bool:
        return max(self.places) > HALTED

    def choose(self, instrument: int, *, restarts: bool) -> None:
        """Unless it restarts, the macros that it shares with the last one run on."""
        numbers = self.module.instruments.get(instrument, [-1 for _ in MACRO_KINDS])
        for kind, number in enumerate(numbers):
            macro = self.module.macros.get((kind, number))
            if restarts or macro is not self.macros[kind]:
                self.macros[kind] = macro
                self.places[kind] = 0 if macro and macro.values else HALTED

    def release(self) -> None:
        if not self.is_released:
            self.is_released = True
            for kind, macro in enumerate(self.macros):
                if macro and macro.release >= 0 and self.places[kind] != HALTED:
                    self.places[kind] = macro.release

    def _after(self, macro: Macro, place: int) -> int:
        values, loop, release, *_ = macro
        is_last = place + 1 == len(values)
        if place != release and not is_last:
            return place + 1
        may_loop = loop >= 0 and not (self.is_released and release >= 0)
        if may_loop and (loop < release or not self.module.is_fork):
            return loop
        if is_last:
            return loop if self.module.is_fork and loop >= max(release, 0) else ENDED
        return place + 1 if self.is_released else place

    def step(self) -> list[tuple[int, int, int | None]]:
        """Each one's kind, setting and value. A fixed arpeggio that has just ended has no value."""
        steps: list[tuple[int, int, int | None]] = []
        for kind, place in enumerate(self.places):
            if place == HALTED:
                continue
            macro = self.macros[kind]
            assert macro
            if place == ENDED:
                self.places[kind] = HALTED
                if (kind, macro.setting) == (ARPEGGIO, FIXED):
                    steps.append((kind, FIXED, None))
            else:
                steps.append((kind, macro.setting, macro.values[place]))
                self.places[kind] = self._after(macro, place)
        return steps
