"""What each routine is optimized for, and how much its cycles count."""

from collections.abc import Mapping
from enum import StrEnum

from nes_pascal.ir.loops import MAX_WEIGHT, PASSES
from nes_pascal.ir.model import Routine

# The weight of a routine that took at least this share of a recorded run.
HOT_WEIGHTS = {0.1: PASSES * PASSES, 0.01: PASSES}


class Goal(StrEnum):
    SPEED = "speed"
    SIZE = "size"
    NONE = "none"


class Tuning:
    """`shares` are those of recorded runs. A routine that they do not name is left as it is."""

    def __init__(self, goal: Goal, shares: Mapping[str, float] = {}) -> None:
        self.goal = goal
        self.shares = {} if goal is Goal.NONE else shares

    def _share(self, routine: Routine) -> float | None:
        """The NMI's code must fit a vblank, so no recording may change it."""
        return None if routine.in_nmi else self.shares.get(routine.name.lower())

    def _is_cold(self, routine: Routine) -> bool:
        return self._share(routine) == 0

    def _least_weight(self, routine: Routine) -> int:
        share = self._share(routine) or 0
        return next((weight for least, weight in HOT_WEIGHTS.items() if share >= least), 1)

    def goal_of(self, routine: Routine) -> Goal:
        if self._is_cold(routine):
            return Goal.SIZE
        return Goal.SPEED if self._least_weight(routine) > 1 else self.goal

    def weights(self, routines: list[Routine]) -> dict[Routine, int]:
        """How often each may run, by its busiest call. They are listed callees first."""
        weights = {each: self._least_weight(each) for each in routines}
        for routine in reversed(routines):
            assert routine.calls is not None
            if self._is_cold(routine):
                weights[routine] = 1
            for callee, calls in routine.calls.items():
                weight = min(weights[routine] * calls.weight, MAX_WEIGHT)
                weights[callee] = max(weights[callee], weight)
            weights |= dict.fromkeys(routine.enters, weights[routine])
        return weights
