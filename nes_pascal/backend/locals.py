"""Says where the variables of routines and tasks have come to lie, for the debugging tools."""

import re
from collections import Counter
from collections.abc import Iterator

from nes_pascal.backend.unit import Unit
from nes_pascal.debuginfo.program import Local, Slotted
from nes_pascal.debuginfo.state import Leaf, renamed
from nes_pascal.ir.model import Storage, Variable
from nes_pascal.ir.tasks import Task
from nes_pascal.runtime.files import is_standard

_DIGEST = re.compile(r"__[0-9a-f]{12}(?=__)")  # in a label, it tells the copies of a routine apart


def shared_memory(unit: Unit) -> dict[Variable, str]:
    """What locals take turns in, with the symbol by which the link finds each."""
    shared = (each for each in unit.memory.variables if each.storage is Storage.LOCAL)
    return {each: f"locals_in_{each.name}" for each in shared}


def of_routines(unit: Unit) -> Iterator[Slotted]:
    """With those of whatever was inlined into each. One that stays in a register has no place."""
    symbols = {each.name: symbol for each, symbol in shared_memory(unit).items()}
    for listing in unit.listings:
        for alias, slot in (line.split(" = ") for line in listing.code.heading):
            name = _DIGEST.sub("", alias).strip("_").replace("__", "_")
            yield Slotted(name, symbols[slot], 0, 1)
    for routine in unit.routines:
        for variable in routine.frame:
            area, offset = unit.memory.frames.places[variable]
            if area.name in symbols:
                yield Slotted(variable.name, symbols[area.name], offset, variable.size)


def _cell_names(leaf: Leaf) -> list[str]:
    size, path = leaf["size"], leaf["path"]
    if size == 2 and "element" not in leaf:
        return [f"{path}.lo", f"{path}.hi"]
    return [f"{path}.b{n}" for n in range(size)] if size > 1 else [path]


def _of_a_task(unit: Unit, task: Task, title: str) -> Iterator[Local]:
    """Those that it keeps from one frame to the next."""
    instances, shape = task.instances, task.instances.shape
    holder, prefix = instances.bytes[0].variable, f"{shape['path']}.{title}."
    assert holder
    residents = {variable.name.rpartition(".")[2]: variable for variable, _ in task.residents}
    counts = Counter(cell.name for cell in task.kept)
    kept = {cell.name: number for cell, number in task.kept.items() if counts[cell.name] == 1}
    for own in task.types:
        leaf = renamed(own, "", prefix)
        leaf["indexes"] = [*shape["indexes"], *own["indexes"]]
        if task.at and is_standard(task.at.source.path):
            leaf["isInternal"] = True
        numbers = [kept[name] for name in _cell_names(own) if name in kept]
        if resident := residents.get(re.split(r"[.[]", own["path"])[0]):
            leaf["address"] *= instances.count
            yield Local(instances.name, unit.label(resident), leaf)
        elif len(numbers) == own["size"] and not (own["indexes"] or "conditions" in own):
            leaf["address"] = numbers[0] * instances.count
            leaf["offsets"] = [(each - numbers[0]) * instances.count for each in numbers]
            yield Local(instances.name, unit.label(holder), leaf)


def of_tasks(unit: Unit) -> Iterator[Local]:
    for instances in unit.program.instances:
        seen: Counter[str] = Counter()
        for task in instances.tasks:
            seen[task.name] += 1
            title = task.name if seen[task.name] == 1 else f"{task.name}_{seen[task.name]}"
            yield from _of_a_task(unit, task, title)
