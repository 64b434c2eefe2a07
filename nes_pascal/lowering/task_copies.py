"""Lowers a copy of each task for each variable of instances that can run it."""

from collections.abc import Callable
from functools import partial
from zlib import crc32

from nes_pascal.ir import model as ir
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.tasks import Input, Instances, Step, Task
from nes_pascal.lowering.calls import MAX_COPIED_BYTES
from nes_pascal.lowering.selections import (
    Binding,
    Bindings,
    Context,
    Selection,
    copy_key,
)
from nes_pascal.lowering.statements import Statements
from nes_pascal.lowering.storage import Layout
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.state import leaves_of
from nes_pascal.types import WORD, ArrayType

# Each with whether it is one of several copies, and what lowers it and gives its size.
Pending = list[tuple[typed.Routine, bool, Callable[[], int]]]


class TaskCopies:
    def __init__(
        self,
        source: typed.Program,
        layout: Layout,
        writer_for: Callable[[ir.Routine, typed.Routine], Statements],
        pending: Pending,
    ) -> None:
        self.source = source
        self.layout = layout
        self.writer_for = writer_for
        self.pending = pending
        self.instances: dict[typed.Variable, Instances] = {}
        self.copies: dict[tuple[typed.Variable, typed.Routine, Bindings, Context], Task] = {}

    def instances_of(self, holder: typed.Variable) -> Instances:
        if holder not in self.instances:
            kind, first = holder.type, 0
            if isinstance(kind, ArrayType) and not isinstance(kind.element, ArrayType):
                first = kind.index.lowest * (0 <= kind.index.lowest <= kind.index.highest <= 255)
            in_nmi = self.source.instances[holder].in_nmi
            resumer = ir.Routine(f"resume_{holder.name}", holder.at, in_nmi=in_nmi)
            resumer.key = self.layout.program.keys.claim(holder.full_name, "resume")
            (status,) = self.layout.lasting[holder]
            self.instances[holder] = Instances(
                holder.full_name, leaves_of(holder)[0], status, first, resumer
            )
            self.layout.program.instances.append(self.instances[holder])
        return self.instances[holder]

    def task_for(
        self, holder: typed.Variable, declared: typed.Routine, bindings: Bindings, context: Context
    ) -> Task:
        if (key := (holder, declared, bindings, context)) not in self.copies:
            instances = self.instances_of(holder)
            made_for = [f"{b.regions[0].name}/{_shape(b)}" for b in bindings if b]
            made_for += [regions[0].name.rpartition(".")[0] for _, regions in context]
            name = " ".join([declared.name, *made_for]).lower()
            while any(each.identity == name for each in instances.tasks):
                name += "+"
            task = self.copies[key] = Task(declared.name, declared.at, name, instances)
            task.key = self.layout.program.keys.claim(
                holder.full_name, *declared.key, *copy_key(bindings, context)
            )
            instances.tasks.append(task)
            self.pending.append((declared, True, partial(self.lower, task, *key)))
        return self.copies[key]

    def lower(
        self,
        task: Task,
        holder: typed.Variable,
        declared: typed.Routine,
        bindings: Bindings,
        context: Context,
    ) -> int:
        writer, instances = self.writer_for(task, declared), self.source.instances[holder]
        writer.body.holder, writer.tasks.context, writer.out.at = holder, context, declared.at
        addressed = _addressed(declared, writer.values.running.is_interrupted_by)
        for parameter, binding in zip(declared.parameters, bindings, strict=True):
            cells = writer.calls.receive(parameter, binding)
            task.parameters += cells
            if parameter in instances.own_indexes and parameter not in addressed:
                cells = list(task.index)
                writer.body.bound[parameter] = Selection(parameter, [*cells])
            elif parameter in addressed:
                writer.body.bound[parameter] = writer.values.running.make_resident(parameter)
                writer.access.store(writer.body.bound[parameter], tuple(cells))
            task.inputs += _inputs(parameter, binding, cells)
        for local in declared.locals:
            if local in addressed:
                writer.body.bound[local] = writer.values.running.make_resident(local)
        own = [v for v in (*declared.parameters, *declared.locals) if v.home is typed.Home.LOCAL]
        task.wording = str(declared.wording)
        task.types = [leaf for variable in own for leaf in leaves_of(variable)]
        if regions := dict(context).get(declared):
            writer.values.sites.take_state(
                declared, writer.values.running.own_part(instances.state, list(regions))
            )
        writer.all(declared.body)
        writer.out.enter(writer.on_exit)
        writer.values.running.step(Step.RETURN)
        writer.out.leave(Kind.HALT)
        return task.size()


def _shape(binding: Binding) -> int:
    """Changes if the same number would mean another element."""
    indexes = [leaf["indexes"] for leaf in leaves_of(binding.root)] if binding.root else []
    return crc32(f"{binding.values}{binding.shape or ''}{sorted(set(map(str, indexes)))}".encode())


def _addressed(
    task: typed.Routine, interrupts: Callable[[typed.Routine], bool]
) -> set[typed.Variable]:
    """The locals that may need an address: arrays, and what a callee cannot take a copy of."""
    found = {local for local in task.locals if not local.type.is_flat}
    for call in task.usage.sites:
        if not isinstance(call, typed.RoutineCall):
            continue
        places = call.references()
        for place in places:
            is_passed_twice = sum(other.variable is place.variable for other in places) > 1
            outlasts = call.routine.task_type or interrupts(call.routine)
            if outlasts or is_passed_twice or place.type.size > MAX_COPIED_BYTES:
                found.add(place.variable)
    return {variable for variable in found if variable.home is typed.Home.LOCAL}


def _inputs(
    parameter: typed.Variable, binding: Binding | None, cells: list[ir.Cell]
) -> list[Input]:
    if binding:  # what arrives is which of the values it stands for
        (leaf,) = leaves_of(typed.Variable(parameter.name, WORD, parameter.at, parameter.home))
        if not binding.root:
            leaf["type"] = "text"  # a place among the string literals
        length = leaf | {"path": f"length({parameter.name})"}
        index, rest = tuple(cells[: binding.index_size]), tuple(cells[binding.index_size :])
        return [Input(*each) for each in ((leaf, index), (length, rest)) if each[1]]
    leaves = leaves_of(parameter)
    return [Input(leaf, tuple(cells[leaf["address"] :][: leaf["size"]])) for leaf in leaves]
