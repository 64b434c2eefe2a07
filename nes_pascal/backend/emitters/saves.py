"""Saved games: what needs the number of slots, which only the back end knows."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import save_steps, saves
from nes_pascal.cartridge import save_room
from nes_pascal.cartridge.boards import allowed_by
from nes_pascal.diagnostics import Code, Failure
from nes_pascal.ir.operations import constant_value


def _constant(site: Site) -> int:
    value = constant_value(site.arguments)
    assert value is not None
    return value


@emitter(save_steps.NAME_SLOT)
def _name_slot(site: Site) -> None:
    assert site.at
    if (slot := _constant(site)) >= (slots := site.runtime.options.save_slots):
        message = f"there is no slot {slot}: the last is {slots - 1}"
        hint = "slots count from 0, and `save_slots` in the manifest says how many there are"
        raise Failure.of(Code.NO_SUCH_SAVE_SLOT, site.at, message, hint)


@emitter(save_steps.NEED_ROOM)
def _need_room(site: Site) -> None:
    assert site.at
    size, options, defines = _constant(site), site.runtime.options, site.demands.defines
    is_flash = all(board.saves == "flash" for board in allowed_by(options.mapper))
    most = save_room.MOST_IN_FLASH if is_flash else save_room.most_in_battery(options.save_slots)
    if size > most:
        message = f"a save of this takes {size} bytes, and a slot has room for {most}"
        can_grow = not is_flash and size <= save_room.most_in_battery(1)
        hint = "save less" + (", or lower `save_slots` in the manifest" if can_grow else "")
        raise Failure.of(Code.SAVE_TOO_LARGE, site.at, message, hint)
    defines[save_room.LARGEST] = max(defines.get(save_room.LARGEST, 0), size)


@emitter(save_steps.SAVE_BEGIN, save_steps.LOAD_BEGIN, saves.ERASE_SAVE)
def _pick_slot(site: Site) -> None:
    runtime = site.runtime
    site.demands.constants["nes_save_slots"] = runtime.options.save_slots
    site.demands.defines[save_room.SLOTS] = runtime.options.save_slots
    site.demands.defines.setdefault(save_room.LARGEST, 0)
    call_runtime(site)
