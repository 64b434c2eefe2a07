"""The stage that expands builtins, products and long accesses, and optimizes the result again."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.models.tall_sprites import TALL
from nes_pascal.backend.demands import Demands
from nes_pascal.backend.emitters import expand, needs_expanding
from nes_pascal.backend.emitters.controllers import buttons_read
from nes_pascal.backend.emitters.picture import may_write_to_the_ppu
from nes_pascal.backend.emitters.products import Trial, plan_products, try_products
from nes_pascal.backend.emitters.site import Setting, Site
from nes_pascal.backend.multiples import Table, look_up_products
from nes_pascal.backend.pointers import Pointers
from nes_pascal.backend.runtime import SCRATCH, WIDE_SCRATCH, Runtime
from nes_pascal.builtins import Phase, figures
from nes_pascal.builtins.metasprites import METASPRITE_SHOW
from nes_pascal.debuginfo.owners import Spot
from nes_pascal.ir.model import Builtin, Cell, LongAccess, Op, Routine
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.stages import Outline, Stages
from nes_pascal.memo import key_of
from nes_pascal.optimize.pipeline import Observer, tidy
from nes_pascal.optimize.tuning import Goal
from nes_pascal.types import FRAME

FOR_COLORED_FIGURES = ("sprite_palettes", "palette_queue")


class Survey(Struct, array_like=True):
    """What there is to expand in a routine."""

    calls: list[tuple[str, str, list[int | None]]]  # builtin, phase and the known arguments
    demands: Demands
    shows: list[Spot]  # the waits draw metasprites because of these
    products: Trial
    needs_emitters: bool
    needs_pointers: bool
    bypasses_the_runtime: bool


class Expanded(Struct, array_like=True):
    outline: Outline
    demands: Demands
    tables: list[Table]
    pointers: list[int]
    top_pointer: int
    scratch: list[str]  # the areas that it uses


class Expansion:
    def __init__(
        self, stages: Stages, runtime: Runtime, demands: Demands, observe: Observer | None
    ) -> None:
        self.stages, self.program = stages, stages.program
        self.runtime = runtime
        self.demands = demands
        self.observe = observe
        self.tuning = runtime.options.tuning
        self.pointers = Pointers(self.program)
        self.surveys = {each: self.survey(each) for each in stages.routines()}
        self.setting = self.settle(self.program.description.assets)
        self.plan = plan_products([each.products for each in self.surveys.values()])
        self.shows = {at for each in self.surveys.values() for at in each.shows}

    def new_site(self, routine: Routine, setting: Setting) -> Site:
        setting = replace(setting, for_speed=self.tuning.goal_of(routine) is not Goal.SIZE)
        return Site(self.runtime, setting, self.program.description.owners)

    def survey(self, routine: Routine) -> Survey:
        is_colored = self.program.description.assets.has_colored_frames
        work = partial(self._survey, routine, is_colored)
        return self.stages.run(routine, is_colored, work, Survey)

    def _survey(self, routine: Routine, has_colored_frames: bool) -> Survey:
        calls, demands, shows = [], Demands(), []
        for op in routine.ops():
            if isinstance(op.callee, Builtin):
                builtin, phase = op.callee.builtin, op.callee.phase
                at = self.program.description.owners.spot(op.at) if op.at else None
                known = [each if isinstance(each, int) else None for each in op.a]
                calls.append((builtin.name, phase.name, known))
                demands.request(builtin.features, at)
                demands.request(builtin.queued_features if phase is not Phase.SETUP else (), at)
                if builtin is figures.DRAW and has_colored_frames:
                    demands.request(FOR_COLORED_FIGURES, at)
                shows += [at] if builtin is METASPRITE_SHOW and at else []
        trial = try_products(routine, partial(self.new_site, routine, Setting()))
        needs_pointers = any(isinstance(each, LongAccess) for each in routine.callees())
        needs_emitters = any(map(needs_expanding, routine.ops()))
        bypasses = any(map(may_write_to_the_ppu, routine.ops()))
        return Survey(calls, demands, shows, trial, needs_emitters, needs_pointers, bypasses)

    def settle(self, assets: AssetUse) -> Setting:
        self.demands.request(FOR_COLORED_FIGURES if assets.has_colored_sprites else ())
        self.demands.request(["metasprite_gaps"] if assets.has_gaps else ())
        for survey in self.surveys.values():
            self.demands.add(survey.demands)
        calls = [call for each in self.surveys.values() for call in each.calls]
        arguments, requested = [(name, known) for name, _, known in calls], self.demands.features
        return Setting(
            calls=sorted({(name, phase) for name, phase, _ in calls}),
            has_drawing="drawing" in requested or "world" in requested,
            has_palette_queue="palette_queue" in requested,
            bypasses_the_runtime=any(each.bypasses_the_runtime for each in self.surveys.values()),
            buttons_read=(buttons_read(arguments, 1), buttons_read(arguments, 0)),
            has_wide_frames=not FRAME.holds(len(assets.frames)),
            has_tall_sprites=assets.sprite_height == TALL,
        )

    def run(self) -> None:
        stages, runtime = self.stages, self.runtime
        setting = key_of(self.setting, self.plan, runtime.options, runtime.metasprites)
        tops: dict[Routine, int] = {}  # a routine's pointers lie above those of all that it calls
        used_by_nmi: set[str] = set()
        for routine, survey in self.surveys.items():
            floor = tops[routine] = max(map(tops.__getitem__, routine.called()), default=1)
            preserved = sorted(used_by_nmi) if routine is self.program.on_vblank else []
            if survey.needs_emitters or survey.needs_pointers or preserved:
                inputs = survey.needs_emitters and setting, floor, preserved
                work = partial(self._expand, routine, survey, floor, preserved)
                done = stages.run(
                    routine, (inputs, stages.summaries_under(routine)), work, Expanded
                )
                stages.adopt(routine, done.outline)
                self.demands.add(done.demands)
                for table in done.tables:
                    table.array(stages.directory)
                self.pointers.reserve(done.pointers, routine.in_nmi)
                tops[routine] = done.top_pointer
                used_by_nmi.update(done.scratch if routine.in_nmi else ())

    def _expand(self, routine: Routine, survey: Survey, floor: int, used: list[str]) -> Expanded:
        stages, site = self.stages, self.new_site(routine, self.setting)
        goal, weight = self.tuning.goal_of(routine), stages.progress[routine].weight
        with stages.as_optimized(stages.progress[routine].optimized_calls):
            pointers, top = self.pointers.expand(routine, floor, for_speed=goal is Goal.SPEED)
        tables = look_up_products(routine, stages.directory, weight) if goal is Goal.SPEED else []
        if survey.needs_emitters:
            expand(routine, site, self.plan, may_join=goal is not Goal.NONE)
        scratch = [SCRATCH] * site.uses_scratch + [WIDE_SCRATCH] * site.uses_wide_scratch
        for area in sorted({*used, *scratch}) if routine is self.program.on_vblank else ():
            offsets = range(self.runtime.variable(area).size)
            _preserve(routine, [self.runtime.cell(area, offset) for offset in offsets])
        if survey.needs_emitters or survey.needs_pointers:
            tidy([routine], self.program, goal, self.observe)
        return Expanded(stages.outline_of(routine), site.demands, tables, pointers, top, scratch)


def _preserve(callback: Routine, cells: list[Cell]) -> None:
    """The main thread may have been in the middle of using them."""
    saved = [(cell, Cell()) for cell in cells]
    callback.blocks[0].ops[:0] = [Op(Kind.COPY, (copy,), (cell,)) for cell, copy in saved]
    for block in callback.blocks:
        if block.exit.kind is Kind.RETURN:
            block.ops += [Op(Kind.COPY, (cell,), (copy,)) for cell, copy in saved]
