"""The back end from start to finish."""

from typing import NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.models.interface import BLANK_SCREEN, AssetUse
from nes_pascal.backend import budgets
from nes_pascal.backend.assembly import in_pieces, write
from nes_pascal.backend.callback_cycles import count_callback
from nes_pascal.backend.demands import Demands, runtime_arrays
from nes_pascal.backend.describe import describe
from nes_pascal.backend.expansion import Expansion
from nes_pascal.backend.figure_loading import with_loading_facts
from nes_pascal.backend.memory import Memory
from nes_pascal.backend.names import Names
from nes_pascal.backend.options import Options
from nes_pascal.backend.runtime import Runtime
from nes_pascal.backend.selector import Selector
from nes_pascal.backend.symbols import Symbols, Variables
from nes_pascal.backend.unit import Unit
from nes_pascal.cartridge.code import Code
from nes_pascal.debuginfo.program import ProgramInfo
from nes_pascal.diagnostics import Reporter
from nes_pascal.ir.model import Variable
from nes_pascal.ir.stages import Stages
from nes_pascal.optimize.pipeline import Observer
from nes_pascal.runtime.features import Feature


class Compiled(NamedTuple):
    assembly: str
    code: Code
    assets: AssetUse
    info: ProgramInfo
    defines: dict[str, int]


def generate(
    stages: Stages, options: Options, reporter: Reporter, observe: Observer | None = None
) -> Compiled:
    program, queue_size, demands = stages.program, options.background_queue, Demands()
    at, owners = program.entry.at, program.description.owners
    assert at
    runtime = Runtime(program.every_global, len(program.description.assets.instances), options)
    (expansion := Expansion(stages, runtime, demands, observe)).run()
    (selector := Selector(stages, runtime, observe)).run()
    for draft in selector.drafts.values():
        demands.add(draft.demands)
    if program.on_vblank and program.on_vblank.at:
        demands.request(["vblank_callback"], owners.spot(program.on_vblank.at))
    features, assets = _features(runtime, demands, program.description.assets)
    symbols = _lay_out_memory(selector, list(expansion.pointers.variables.values()), demands)
    symbols.memory.check(at, options.mapper)
    stack = budgets.check_stack(selector.drafts, stages.directory, at)
    budgets.check_vblank(features, queue_size, at)
    if any(feature.vblank_per_tile for feature in features):
        demands.constants["nes_spare_tiles"] = budgets.spare_tiles(features, queue_size)
    unit = Unit(selector, symbols, demands)
    budgets.check_rom(unit, at, options.mapper)
    spare = budgets.spare_cycles(features, queue_size)
    cycles = count_callback(program, selector.in_nmi, symbols, reporter, spare)
    if runtime.features["world"] in features:
        demands.constants["nes_shared_time"] = budgets.shared_turns(features, queue_size, cycles)
    assets = with_loading_facts(assets, runtime, demands, features, cycles)
    text = replace(assets.text, of_checks=sorted(program.check_text))
    if "metasprite_draw" in demands.features:
        demands.features["metasprite_draw"] |= expansion.shows
    assembly = write(unit, code := in_pieces(unit))
    info = describe(unit, stack, cycles, reporter.diagnostics)
    labels = {each.name: each.label for each in info.variables}
    fillings = [replace(each, variable=labels.get(each.variable, "")) for each in assets.fillings]
    assets = replace(assets, text=text, fillings=fillings)
    return Compiled(assembly, code, assets, info, demands.defines)


def _features(
    runtime: Runtime, demands: Demands, assets: AssetUse
) -> tuple[list[Feature], AssetUse]:
    """With those that the assets bring."""

    def has(name: str) -> bool:
        return runtime.features[name] in demands.met_by(runtime)

    if has("sheets") and not (assets.screens or (assets.worlds and has("world"))):
        demands.request(["blank_screen"])
        assets = replace(assets, screens=[BLANK_SCREEN])
    if assets.has_bands and has("world"):
        demands.request(["status"])  # a band is split off as the bar is
    if assets.has_animated_screens and has("screens"):
        demands.request(["tile_animation"])
        spare = budgets.spare_tiles(demands.met_by(runtime), runtime.queue_size)
        assets = replace(assets, tiles_per_vblank=1 + spare)
    return demands.met_by(runtime), assets


def _lay_out_memory(selector: Selector, pointers: list[Variable], demands: Demands) -> Symbols:
    runtime, directory = selector.runtime, selector.stages.directory
    features = demands.met_by(runtime)
    variables = Variables(directory, runtime, selector.frames, pointers)
    memory = Memory(
        [*selector.program.globals, *pointers],
        selector.frames,
        variables.savings(selector.drafts.values()),
        features,
        runtime_arrays(runtime, demands, features),
        bool(demands.externals),
    )
    return Symbols(variables, directory, memory, Names(demands.externals))
