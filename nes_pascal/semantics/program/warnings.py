"""The warnings that need the whole program. They are given only if it has no errors."""

from nes_pascal.builtins import Effect, collision
from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.statements import StatementChecker
from nes_pascal.semantics.names.modules import Module


def report_all(
    checker: StatementChecker,
    modules: list[Module],
    routines: list[typed.Routine],
    program: typed.Program,
) -> None:
    usage = typed.Usage()
    for routine in routines:
        usage.absorb(routine.usage)
    if not any(routine.is_external for routine in routines):
        _never_assigned(checker.reporter, usage, program)
    _unused_names(checker.reporter, modules, routines)
    _never_resumed(checker.reporter, usage, program)
    _torn_values(checker.reporter, program)
    _unused_assets(checker, usage, program)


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


def _unused_names(reporter: Reporter, modules: list[Module], routines: list[typed.Routine]) -> None:
    variables = [variable for routine in routines for variable in routine.locals]
    for module in modules:
        offered = module.exported.symbols
        variables += [v for v in module.declared.variables if v.name.lower() not in offered]
        for name, unit in module.uses.items():
            if not (module.units[name.key].is_used or unit.syntax.body):
                message = f"nothing here uses unit `{name.text}`"
                reporter.report(Code.UNUSED_UNIT, name, message, "remove it from `uses`")
    for variable in variables:
        if not variable.is_mentioned:
            reporter.report(Code.UNUSED_VARIABLE, variable.at, f"`{variable.name}` is never used")


def _torn_values(reporter: Reporter, program: typed.Program) -> None:
    for variable in program.shared:
        if any(stripe.byte for stripe in variable.type.stripes()):
            message = (
                f"the vblank callback shares `{variable.name}`, and can come between its bytes"
            )
            hint = "share single bytes, or keep it to one side"
            reporter.report(Code.WIDE_VALUE_SHARED_WITH_VBLANK, variable.at, message, hint)


def _unused_assets(checker: StatementChecker, usage: typed.Usage, program: typed.Program) -> None:
    assets = checker.resources.assets
    used = program.assets
    unused = {
        f"sprites.{asset.name}": f"sprite asset `{asset.name}`"
        for asset in assets.sprites
        if asset.name not in checker.resources.used_sprite_assets
    }
    unused |= {
        f"screens.{s.name}": f"screen `{s.name}`"
        for s in assets.screens
        if s.name not in used.screens
    }
    for kind in ("data", "music", "sounds"):
        keys = (
            f"{kind}.{a.name}" for a in getattr(assets, kind) if a.name not in getattr(used, kind)
        )
        unused |= {key: f"`{key}`" for key in keys}
    if assets.has_nametable and not checker.structure.loads_background:
        unused["nametable"] = "the nametable"
    if assets.has_collision_map and collision.BACKGROUND_COLLISION not in usage.builtins:
        unused["collision_map"] = "the collision map"
    for key in (key for key in unused if key not in assets.optional):
        message = f"{unused[key]} is configured, but the program never uses it"
        checker.reporter.report(Code.UNUSED_ASSET, program.setup.at, message)
