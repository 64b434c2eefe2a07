"""Unrolls an instrument's macros, so that the driver need know nothing of release points."""

from nes_pascal.assets.models.sound.module import (
    ARPEGGIO,
    DUTY,
    MACRO_KINDS,
    PITCH,
    VOLUME,
    Macro,
    Module,
)
from nes_pascal.assets.models.sound.songs import Instrument, Run
from nes_pascal.assets.models.sound.tuning import NOTES
from nes_pascal.diagnostics import Code

FROM_NOTE, FIXED, CUMULATIVE = range(3)
PLAYED_NOTE = -1  # in a fixed arpeggio


def _after(macro: Macro, place: int, is_released: bool) -> int:
    """The next place, or -1."""
    if place == macro.release and not is_released:
        return macro.loop if 0 <= macro.loop < macro.release else place
    if place + 1 < len(macro.values):
        return place + 1
    return macro.loop if macro.loop >= macro.release else -1


def _stored(kind: int, value: int, way: int) -> int:
    if kind == VOLUME:
        return min(max(value, 0), 15)
    if kind == DUTY:
        return value & 3
    if kind == ARPEGGIO and way == FIXED:
        return min(max(value, 0), NOTES - 1)
    return max(value, -127)  # the driver reads -128 as the end


def is_steady(macro: Macro | None) -> bool:
    """One value for ever. Such a duty macro is common, so the driver is given the value once."""
    return macro is not None and len(set(macro.values)) == 1 and macro.release < 0 <= macro.loop


def _run(kind: int, macro: Macro, place: int, is_released: bool) -> Run:
    places: list[int] = []
    while place >= 0 and place not in places:
        places.append(place)
        place = _after(macro, place, is_released)
    values = [_stored(kind, macro.values[each], macro.setting) for each in places]
    loop = places.index(place) if place >= 0 else -1
    if kind == ARPEGGIO and macro.setting == FIXED and loop < 0:
        values.append(PLAYED_NOTE)
    if (kind == VOLUME and len(set(values[loop:])) == 1) or (kind == DUTY and is_steady(macro)):
        loop = -1
        while len(values) > 1 and values[-1] == values[-2]:
            values.pop()
    return Run(tuple(values), loop)


def macros_of(module: Module, number: int) -> list[Macro | None]:
    numbers = module.instruments.get(number, [-1] * len(MACRO_KINDS))
    found = (module.macros.get((kind, each)) for kind, each in enumerate(numbers))
    return [macro if macro and macro.values else None for macro in found]


def unrolled(module: Module, number: int, *, is_released: bool, at_release: bool) -> Instrument:
    """`at_release` starts each macro from its release point, and leaves out those without one."""
    runs, way = [], FROM_NOTE
    for kind, macro in enumerate(macros_of(module, number)):
        if not macro or (place := macro.release if at_release else 0) < 0:
            runs.append(Run())
            continue
        if kind == ARPEGGIO and macro.setting <= CUMULATIVE:
            way = macro.setting
        elif macro.setting and kind in (ARPEGGIO, PITCH):
            message = f"setting {macro.setting} of this macro is ignored"
            module.warn(Code.MODULE_SETTING_IGNORED, module.locate(macro.line), message)
        runs.append(_run(kind, macro, place, is_released))
    return Instrument(tuple(runs), way)
