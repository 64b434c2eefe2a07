"""The back end from start to finish."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.backend import budgets, cleanup, transfers
from nes_pascal.backend.assembly import AssemblyWriter, comment
from nes_pascal.backend.emitters import expand
from nes_pascal.backend.flow import Flow
from nes_pascal.backend.frames import Frames
from nes_pascal.backend.machine import MachineRoutine, Native, Signature
from nes_pascal.backend.memory import Memory, largest
from nes_pascal.backend.names import Names
from nes_pascal.backend.outline import outline
from nes_pascal.backend.pointers import Pointers
from nes_pascal.backend.runtime import Runtime
from nes_pascal.backend.schedule import schedule
from nes_pascal.backend.selection import Selection
from nes_pascal.diagnostics import Code, Failure, Location, Position
from nes_pascal.ir.loops import routine_weights
from nes_pascal.ir.model import Callee, Storage, Variable
from nes_pascal.ir.program import Program
from nes_pascal.ir.tasks import Transfer
from nes_pascal.optimize.pipeline import Goal, Observer, tidy

PRG_BYTES = 0x8000


class Symbol(NamedTuple):
    name: str  # in Pascal
    label: str
    size: int


class Output(NamedTuple):
    assembly: str
    features: list[str]
    variables: list[Symbol]
    routines: list[Symbol]
    tables: list[Symbol]
    externals: dict[str, Location]
    instructions: int
    carried: dict[str, int]  # the runtime's variables that a reload keeps
    has_frame_loop: bool
    origins: list[list[tuple[int, Position]]]  # for each routine, from each offset on
    parts: list[tuple[str, str, int, int]]  # of variables: name, label, offset and size
    instances: dict[str, Any]  # for the live player
    stack: int = 0  # bytes, at most
    askers: Mapping[str, set[Position]] = MappingProxyType({})  # of each feature


class Options(NamedTuple):
    optimize: str = "speed"
    background_queue: int = 4
    checks: bool = False
    defines: tuple[str, ...] = ()


def generate(
    program: Program, assets: AssetUse, options: Options, observe: Observer | None = None
) -> Output:
    at, goal, queue_size = program.entry.at, Goal(options.optimize), options.background_queue
    assert at
    runtime = Runtime(program.every_global, len(assets.instances), queue_size)
    if assets.has_colored_sprites:
        runtime.requested |= {"sprite_palettes", "palette_queue"}
    pointers = Pointers(program)
    changed = {routine for routine in program.routines() if pointers.expand(routine)}
    changed.update(expand(program, runtime, for_speed=goal is not Goal.SIZE))
    tidy([routine for routine in program.routines() if routine in changed], program, goal, observe)
    frames = Frames()
    routines = _select(program, goal, frames)
    features = runtime.features_for(routines, has_callback=program.on_vblank is not None)
    arrays = runtime.arrays(features)
    memory = Memory(
        [*program.globals, *pointers.variables.values()],
        frames,
        routines,
        features,
        arrays,
        bool(runtime.externals),
    )
    memory.check(at)
    stack = budgets.check_stack(routines, at)
    budgets.check_vblank(features, queue_size, at)
    if any(feature.vblank_per_tile for feature in features):
        runtime.constants["nes_spare_tiles"] = budgets.spare_tiles(features, queue_size)
    if program.on_vblank:
        runtime.request(["vblank_callback"], program.on_vblank.at)
    output = _write(program, routines, memory, runtime, goal, at)
    return output._replace(stack=stack, askers=runtime.askers)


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
        code = Selection(
            routine, program.every_global, signature_of, weight, for_speed, homes
        ).run()
        code.enters = [done[task].signature for task in routine.enters]
        flow = Flow(code, program.every_global)
        frames.add(code, flow)
        cleanup.remove_dead_instructions(code, flow)
        cleanup.shorten_jumps(code)
        if goal is not Goal.NONE:
            cleanup.share_tails(code)
            cleanup.shorten_jumps(code)
        done[routine] = code
    return list(done.values())


def _write_code(
    writer: AssemblyWriter, program: Program, routines: list[MachineRoutine], goal: Goal
) -> list[Symbol]:
    bodies = [writer.bodies(routine) for routine in routines]
    shared = outline([body for own in bodies for body in own]) if goal is Goal.SIZE else {}
    code = []
    for routine, own in zip(routines, bodies, strict=True):
        if routine in (routines[0], routines[-1]):
            writer.lines += ["", f'.segment "{"MAIN" if routine is routines[-1] else "CODE"}"']
        size = writer.routine(routine, own)
        code.append(Symbol(routine.routine.name, writer.entry_label(routine.signature), size))
        if routine.routine is program.on_vblank:
            writer.lines.append(f".export nes_vblank_callback := {code[-1].label}")
    writer.lines += ["", '.segment "CODE"'] if shared else []
    return code + [
        Symbol(name, name, writer.subroutine(name, body)) for name, body in shared.items()
    ]


def _link_tasks(writer: AssemblyWriter, program: Program) -> dict[str, Any]:
    """Code may store the address of a label that nothing can reach, and that was never written."""
    described, written = {}, {line[:-1] for line in writer.lines if line.startswith("nes_task_")}
    for instances in program.instances:
        owners = [v for task in instances.tasks for v, _ in task.residents]
        labels = {}
        for owner in filter(None, [instances.bytes[0].variable, *owners]):
            labels[owner] = f"nes_instances{writer.label(owner)}"
            writer.lines.append(f".export {labels[owner]}: abs := {writer.label(owner)}")
        for label in (label.name for task in instances.tasks for label in task.labels):
            writer.lines.append(f".export {label}" if label in written else f"{label} = $FFFF")
        described[instances.name.lower()] = transfers.describe(instances, labels, written)
    return described


def _write(
    program: Program,
    routines: list[MachineRoutine],
    memory: Memory,
    runtime: Runtime,
    goal: Goal,
    at: Position,
) -> Output:
    writer = AssemblyWriter(memory, Names(runtime.externals))
    own: list[Variable] = [v for v in memory.variables if v.storage is Storage.GLOBAL]
    data = [Symbol(variable.name, writer.label(variable), variable.size) for variable in own]
    writer.lines += [f"; Compiled from the Pascal program {comment(program.entry.name)}.", ""]
    writer.lines += runtime.declarations(memory.features)
    for segment, in_zero_page in (("ZEROPAGE", True), ("BSS", False)):
        writer.lines += ["", f'.segment "{segment}"']
        variables = [v for v in memory.variables if memory.in_zero_page(v) == in_zero_page]
        for variable in variables + ([] if in_zero_page else memory.runtime_arrays):
            writer.lines.append(f"{writer.label(variable) + ':':23} .res {variable.size}")
    code = _write_code(writer, program, routines, goal)
    tables = [Symbol(table.name, writer.label(table), table.size) for table in list(writer.tables)]
    if (size := sum(symbol.size for symbol in code + tables)) > PRG_BYTES:
        message = f"the program alone takes {size} bytes of ROM, and the cartridge has {PRG_BYTES}"
        sizes = ((symbol.name, symbol.size) for symbol in code + tables)
        raise Failure.of(Code.OUT_OF_ROM, at, message, largest(sizes))
    writer.lines += [f".import {name}" for name in writer.imports]
    writer.lines += ["", '.segment "RODATA"'] if tables else []
    for table in list(writer.tables):
        writer.table(table)
    writer.lines += ["", *(f".export {symbol.label}: abs" for symbol in data + code + tables), ""]
    parts = [(f"{v.name}: {n}", writer.label(v), a, b) for v in own for n, a, b in v.parts]
    instances = _link_tasks(writer, program)
    data += [Symbol(name, name, size) for f in memory.features for name, size in f.labels.items()]
    features = [feature.name for feature in memory.features]
    externals = {symbol: where.locate() for symbol, where in runtime.externals.items()}
    text = "\n".join(writer.lines)
    carried = {s: runtime.variable(s).size for each in memory.features for s in each.carried}
    counts = writer.instructions, carried, "nes_next_frame" in runtime.imports
    return Output(
        text, features, data, code, tables, externals, *counts, writer.origins, parts, instances
    )
