"""The back end from start to finish."""

from typing import NamedTuple

from msgspec.structs import replace

from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.backend import budgets, cleanup, transfers
from nes_pascal.backend.assembly import AssemblyWriter, comment
from nes_pascal.backend.emitters import expand
from nes_pascal.backend.flow import Flow
from nes_pascal.backend.frames import Frames
from nes_pascal.backend.machine import MachineRoutine, Native, Signature
from nes_pascal.backend.memory import Memory
from nes_pascal.backend.names import Names
from nes_pascal.backend.outline import outline
from nes_pascal.backend.pointers import Pointers
from nes_pascal.backend.runtime import Runtime
from nes_pascal.backend.schedule import schedule
from nes_pascal.backend.selection import Selection
from nes_pascal.cartridge.memory_map import PRG_BYTES
from nes_pascal.cartridge.shortages import out_of_rom
from nes_pascal.debuginfo import state
from nes_pascal.debuginfo.program import (
    Asker,
    ProgramInfo,
    RoutineSymbol,
    SourceLine,
    Symbol,
    VariableSymbol,
)
from nes_pascal.diagnostics import Position, Reporter
from nes_pascal.diagnostics.overflow import User
from nes_pascal.ir.loops import routine_weights
from nes_pascal.ir.model import Callee, Storage, Variable
from nes_pascal.ir.program import Program
from nes_pascal.ir.tasks import Transfer
from nes_pascal.optimize.pipeline import Goal, Observer, tidy

QUOTED_WIDTH = 60


class Compiled(NamedTuple):
    assembly: str
    assets: AssetUse
    info: ProgramInfo


def generate(
    program: Program,
    goal: Goal,
    queue_size: int,
    reporter: Reporter,
    observe: Observer | None = None,
) -> Compiled:
    at, assets = program.entry.at, program.description.assets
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
    return _write(program, routines, memory, runtime, goal, at, stack, reporter)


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


def _link_tasks(writer: AssemblyWriter, program: Program) -> dict[str, state.Instances]:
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
    stack: int,
    reporter: Reporter,
) -> Compiled:
    writer = AssemblyWriter(memory, Names(runtime.externals))
    own: list[Variable] = [v for v in memory.variables if v.storage is Storage.GLOBAL]
    data = [VariableSymbol(v.name, writer.label(v), v.size, v.leaves, v.parts) for v in own]
    writer.lines += [f"; Compiled from the Pascal program {comment(program.entry.name)}.", ""]
    writer.lines += runtime.declarations(memory.features)
    for segment, in_zero_page in (("ZEROPAGE", True), ("BSS", False)):
        writer.lines += ["", f'.segment "{segment}"']
        variables = [v for v in memory.variables if memory.in_zero_page(v) == in_zero_page]
        for variable in variables + ([] if in_zero_page else memory.runtime_arrays):
            writer.lines.append(f"{writer.label(variable) + ':':23} .res {variable.size}")
    code = _write_code(writer, program, routines, goal)
    tables = [Symbol(table.name, writer.label(table), table.size) for table in list(writer.tables)]
    if sum(symbol.size for symbol in code + tables) > PRG_BYTES:
        users = [User("routines", each.name, each.size) for each in code]
        users += [User("constants", each.name, each.size) for each in tables]
        raise out_of_rom(at, users, is_complete=False)
    writer.lines += [f".import {name}" for name in writer.imports]
    writer.lines += ["", '.segment "RODATA"'] if tables else []
    for table in list(writer.tables):
        writer.table(table)
    writer.lines += [
        "",
        *(f".export {symbol.label}: abs" for symbol in (*data, *code, *tables)),
        "",
    ]
    instances = _link_tasks(writer, program)
    data += [VariableSymbol(n, n, size) for f in memory.features for n, size in f.labels.items()]
    assets, handles, owners = program.description

    def source_line(offset: int, at: Position) -> SourceLine:
        where = at.locate()
        return SourceLine(
            offset, owners.of(at), where.path, where.line, where.text.strip()[:QUOTED_WIDTH]
        )

    info = ProgramInfo(
        source=at.source.path,
        warnings=reporter.diagnostics,
        features=[feature.name for feature in memory.features],
        variables=data,
        routines=[
            RoutineSymbol(
                each.name,
                each.label,
                each.size,
                [source_line(*o) for o in origins],
                each.label.startswith("shared_"),
            )
            for each, origins in zip(code, writer.origins, strict=True)
        ],
        tables=tables,
        externals={symbol: where.locate() for symbol, where in runtime.externals.items()},
        askers={
            feature: sorted({Asker(*each.locate()[:2]) for each in places})
            for feature, places in runtime.askers.items()
        },
        instructions=writer.instructions,
        stack=stack,
        callback_cycles=0,
        state={
            **handles,
            "instances": instances,
            "carried": {s: runtime.variable(s).size for f in memory.features for s in f.carried},
            "hasFrameLoop": "nes_next_frame" in runtime.imports,
        },
        texts={text.hex(): at for text, at in program.texts.items() if program.instances},
    )
    text = replace(assets.text, of_checks=sorted(program.check_text))
    return Compiled("\n".join(writer.lines), replace(assets, text=text), info)
