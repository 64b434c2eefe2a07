"""The warnings that need the whole program. They are given only if it has no errors."""

from nes_pascal.assets.models.interface import CellName
from nes_pascal.builtins import Effect, collision, steps
from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.notes import DRAW
from nes_pascal.semantics.program.resources import Resources


def report_all(
    reporter: Reporter,
    resources: Resources,
    routines: list[typed.Routine],
    program: typed.Program,
) -> None:
    usage = typed.Usage()
    for routine in routines:
        usage.absorb(routine.usage)
    if not any(routine.is_external for routine in routines):
        _never_assigned(reporter, usage, program)
    _never_resumed(reporter, usage, program)
    _torn_values(reporter, program)
    _unused_assets(reporter, resources, usage, program)
    _palettes_never_set(reporter, resources)
    _sprites_in_doubt(reporter, resources)
    _too_large_to_draw(reporter, resources)


def never_yields(
    reporter: Reporter, loop: typed.ConditionLoop, reach: typed.Reach, shared: set[typed.Variable]
) -> None:
    """Of a loop in a task, if it has no end, or does nothing that could bring one about."""
    usage = loop.usage
    if usage.suspends or loop.has_break or loop.has_exit or reach.waits:
        return
    if isinstance(loop.condition, typed.Constant):
        is_stuck = bool(loop.condition.value)
    else:
        acts = any(each.effect is not Effect.NONE for each in usage.builtins)
        polls = any(each in shared or each.home is typed.Home.PORT for each in usage.reads)
        is_stuck = not (usage.writes or usage.calls or usage.sites or acts or polls)
    if is_stuck:
        message = "this loop never yields, so the game stands still while it goes round"
        reporter.report(Code.LOOP_NEVER_YIELDS, loop.at, message, "put a `yield` in it")


def _never_assigned(reporter: Reporter, usage: typed.Usage, program: typed.Program) -> None:
    for variable in program.globals:
        if variable in usage.reads and variable not in usage.writes and not variable.unit:
            message = f"nothing assigns `{variable.name}`, so it is always zero"
            if variable in program.instances:
                message = f"nothing starts `{variable.name}`, so it is always finished"
            reporter.report(Code.NEVER_ASSIGNED, usage.reads[variable], message)


def _never_resumed(reporter: Reporter, usage: typed.Usage, program: typed.Program) -> None:
    for variable, instances in program.instances.items():
        if instances.starts and instances.resumer not in usage.calls:
            message = f"nothing resumes `{variable.name}`, so its task never runs"
            hint = "`start` only sets it up; call `resume` on it once a frame"
            reporter.report(Code.NEVER_RESUMED, instances.starts[0].at, message, hint)


def _torn_values(reporter: Reporter, program: typed.Program) -> None:
    for variable in program.shared:
        if any(stripe.byte for stripe in variable.type.stripes()):
            message = (
                f"the vblank callback shares `{variable.name}`, and can come between its bytes"
            )
            hint = "share single bytes, or keep it to one side"
            reporter.report(Code.WIDE_VALUE_SHARED_WITH_VBLANK, variable.at, message, hint)


def _unused_assets(
    reporter: Reporter, resources: Resources, usage: typed.Usage, program: typed.Program
) -> None:
    assets = resources.assets
    used = program.assets
    unused = {
        f"sprites.{asset.name}": f"sprite asset `{asset.name}`"
        for asset in assets.sprites
        if asset.name not in resources.notes.used_sprite_assets
    }
    unused |= {
        f"screens.{s.name}": f"screen `{s.name}`"
        for s in assets.screens
        if s.name not in used.screens
    }
    drawn = {each.sheet for each in used.cells if isinstance(each, CellName)}
    unused |= {
        f"sheets.{s.name}": f"sheet `{s.name}`" for s in assets.sheets if s.name not in drawn
    }
    said = {each.partition(".")[0] for each in used.texts}
    unused |= {f"texts.{t.name}": f"`texts.{t.name}`" for t in assets.texts if t.name not in said}
    for kind in ("worlds", "data", "music", "sounds"):
        keys = (
            f"{kind}.{a.name}" for a in getattr(assets, kind) if a.name not in getattr(used, kind)
        )
        unused |= {key: f"`{key}`" for key in keys}
    if assets.has_nametable and steps.LOAD_BACKGROUND not in usage.builtins:
        unused["nametable"] = "the nametable"
    if assets.has_collision_map and collision.BACKGROUND_COLLISION not in usage.builtins:
        unused["collision_map"] = "the collision map"
    for key in (key for key in unused if key not in assets.optional):
        message = f"{unused[key]} is configured, but the program never uses it"
        reporter.report(Code.UNUSED_ASSET, program.setup.at, message)


def _palettes_never_set(reporter: Reporter, resources: Resources) -> None:
    pinned = {each.palette_number for each in resources.assets.sprites}
    known = {*pinned, *resources.notes.sprite_palettes, *resources.notes.tinted_palettes}
    for number, at in resources.notes.recolorings.items():
        if number not in known:
            message = f"nothing sets sprite palette {number}, so its colours are left to chance"
            hint = f"call `nes.set_sprite_colors({number}, ...)`, or give a figure that "
            reporter.report(Code.PALETTE_NEVER_SET, at, message, f"{hint}`palette_number`")


def _sprites_in_doubt(reporter: Reporter, resources: Resources) -> None:
    if (at := resources.notes.calls.get(DRAW)) and resources.notes.casts_to_sprite:
        message = "the program computes a sprite's number, and `nes.draw` may be using that sprite"
        hint = "reserve sprites with `nes.sprite_create_all`, and index that array"
        reporter.report(Code.SPRITE_MAY_BE_DRAWN_OVER, at, message, hint)


def _too_large_to_draw(reporter: Reporter, resources: Resources) -> None:
    room = len(resources.drawing.entries) if resources.drawing else 0
    for name, at in resources.notes.drawn_assets.items():
        if (needed := resources.entries_of(name)) > room:
            message = f"`{name}` has a frame of {needed} sprites, and `nes.draw` has only {room}"
            hint = "create fewer sprites and metasprites, and draw those figures too"
            reporter.report(Code.FIGURE_TOO_LARGE_TO_DRAW, at, message, hint)
