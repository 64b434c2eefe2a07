"""The back end from start to finish."""

from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.models.interface import BLANK_SCREEN, AssetUse
from nes_pascal.backend import budgets, cleanup, transfers
from nes_pascal.backend.assembly import in_pieces, write
from nes_pascal.backend.callback_cycles import count_callback
from nes_pascal.backend.describe import describe
from nes_pascal.backend.emitters import expand
from nes_pascal.backend.figure_loading import with_loading_facts
from nes_pascal.backend.flow import Flow
from nes_pascal.backend.frames import Frames
from nes_pascal.backend.inline_assembly import place_slots
from nes_pascal.backend.machine import MachineRoutine, Native, Signature
from nes_pascal.backend.memory import Memory
from nes_pascal.backend.options import Options
from nes_pascal.backend.pointers import Pointers
from nes_pascal.backend.runtime import Runtime
from nes_pascal.backend.schedule import schedule
from nes_pascal.backend.selection import Selection
from nes_pascal.backend.unit import Unit
from nes_pascal.cartridge.code import Code
from nes_pascal.debuginfo.program import ProgramInfo
from nes_pascal.diagnostics import Reporter
from nes_pascal.ir.loops import routine_weights
from nes_pascal.ir.model import Callee
from nes_pascal.ir.program import Program
from nes_pascal.ir.tasks import Transfer
from nes_pascal.optimize.pipeline import Goal, Observer, tidy


class Compiled(NamedTuple):
    assembly: str
    code: Code
    assets: AssetUse
    info: ProgramInfo
    defines: dict[str, int]


def generate(
    program: Program,
    options: Options,
    reporter: Reporter,
    observe: Observer | None = None,
) -> Compiled:
    at, assets = program.entry.at, program.description.assets
    goal, queue_size = Goal(options.optimize), options.background_queue
    assert at
    runtime = Runtime(program.every_global, len(assets.instances), options)
    if assets.has_colored_sprites:
        runtime.requested |= {"sprite_palettes", "palette_queue"}
    pointers = Pointers(program)
    changed = {routine for routine in program.routines() if pointers.expand(routine)}
    changed.update(expand(program, runtime, for_speed=goal is not Goal.SIZE))
    tidy([routine for routine in program.routines() if routine in changed], program, goal, observe)
    frames = Frames()
    routines = _select(program, goal, frames)
    features = runtime.features_for(routines, has_callback=program.on_vblank is not None)
    has_screens = assets.screens or (assets.worlds and runtime.features["world"] in features)
    if runtime.features["sheets"] in features and not has_screens:
        runtime.request(["blank_screen"], None)
        features = runtime.features_for(routines, has_callback=program.on_vblank is not None)
        assets = replace(assets, screens=[BLANK_SCREEN])
    if assets.has_bands and runtime.features["world"] in features:
        runtime.request(["status"], None)  # a band is split off as the bar is
        features = runtime.features_for(routines, has_callback=program.on_vblank is not None)
    if assets.has_animated_screens and runtime.features["screens"] in features:
        runtime.request(["tile_animation"], None)
        features = runtime.features_for(routines, has_callback=program.on_vblank is not None)
        assets = replace(assets, tiles_per_vblank=1 + budgets.spare_tiles(features, queue_size))
    arrays = runtime.arrays(features)
    memory = Memory(
        [*program.globals, *pointers.variables.values()],
        frames,
        routines,
        features,
        arrays,
        bool(runtime.externals),
    )
    memory.check(at, options.mapper)
    stack = budgets.check_stack(routines, at)
    budgets.check_vblank(features, queue_size, at)
    if any(feature.vblank_per_tile for feature in features):
        runtime.constants["nes_spare_tiles"] = budgets.spare_tiles(features, queue_size)
    if program.on_vblank:
        runtime.request(["vblank_callback"], program.on_vblank.at)
    unit = Unit(program, routines, memory, runtime, shares_code=goal is Goal.SIZE)
    budgets.check_rom(unit, at, options.mapper)
    cycles = count_callback(
        program, routines, unit.encoder, reporter, budgets.spare_cycles(features, queue_size)
    )
    if runtime.features["world"] in features:
        runtime.constants["nes_shared_time"] = budgets.shared_turns(features, queue_size, cycles)
    assets = with_loading_facts(assets, runtime, features, cycles)
    text = replace(assets.text, of_checks=sorted(program.check_text))
    return Compiled(
        write(unit, code := in_pieces(unit)),
        code,
        replace(assets, text=text),
        describe(unit, stack, cycles, reporter.diagnostics),
        runtime.defines,
    )


def _select(program: Program, goal: Goal, frames: Frames) -> list[MachineRoutine]:
    routines = program.routines()
    frames.place_addressed_locals(routines[::-1])
    weights = routine_weights(routines)
    done: dict[Callee, MachineRoutine] = {}

    def signature_of(callee: Callee) -> Signature:
        if isinstance(callee, Transfer):
            return transfers.signature_of(callee)
        return callee.signature if isinstance(callee, Native) else done[callee].signature

    for routine in routines:
        weight, for_speed = weights[routine], goal is not Goal.SIZE
        homes = frames.result_homes(routine)
        if goal is not Goal.NONE:
            schedule(routine)
        place_slots(routine)
        code = Selection(
            routine, program.every_global, signature_of, weight, for_speed, homes
        ).run()
        code.enters = [done[task].signature for task in routine.enters]
        flow = Flow(code, program.every_global)
        frames.add(code, flow)
        cleanup.remove_dead_instructions(code, flow)
        code.made_from = {
            b: list(map(copy, own)) for b, own in code.made_from.items()
        }  # as they are now
        cleanup.shorten_jumps(code)
        if goal is not Goal.NONE:
            cleanup.share_tails(code)
            cleanup.shorten_jumps(code)
        done[routine] = code
    return list(done.values())
