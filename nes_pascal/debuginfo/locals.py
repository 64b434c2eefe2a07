"""Gives short names to what belongs to a routine or a task, once it has an address."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from math import prod

from nes_pascal.debuginfo.layout import Placed
from nes_pascal.debuginfo.program import Local, ProgramInfo, VariableSymbol
from nes_pascal.debuginfo.state import Leaf, placed, renamed

_OUTSIDE_TASKS = "nes"


def _sites(variable: VariableSymbol, root: str) -> Iterator[tuple[str, str, range]]:
    """The path of each call site, the routine that it calls, and its bytes. Outer ones first."""
    around: list[tuple[str, str, range]] = [("", root, range(variable.size))]
    for part in variable.parts:
        while part.offset not in around[-1][2]:
            around.pop()
        name, path, _ = around[-1]
        own, span = part.name.removeprefix(name), range(part.offset, part.offset + part.size)
        around.append((f"{part.name} > ", f"{path}.{own}", span))
        yield f"{path}.{own}", re.split(r"\W", own)[0], span


def _of_call_sites(variable: VariableSymbol) -> Iterator[Local]:
    """`nes.state.Update.Blink(8).Timer` becomes `Blink.Timer`, or at a second site `Blink_2`."""
    holder = variable.name.removesuffix(".state")
    brackets = variable.leaves[0]["path"].removeprefix(variable.name).partition(".")[0]
    sites = list(_sites(variable, variable.name + brackets))[::-1]
    titles: dict[str, str] = {}
    seen: Counter[str] = Counter()
    for leaf in variable.leaves:
        path, routine, _ = next(each for each in sites if leaf["address"] in each[2])
        if path not in titles:
            count = seen[routine.lower()] = seen[routine.lower()] + 1
            titles[path] = routine if count == 1 else f"{routine}_{count}"
        if routine.lower() != "delay":
            is_alone = holder == _OUTSIDE_TASKS
            short = titles[path] if is_alone else f"{holder}{brackets}.{titles[path]}"
            yield Local(short if is_alone else holder, variable.label, renamed(leaf, path, short))


def lasting_locals(program: ProgramInfo, addresses: Mapping[str, int]) -> dict[str, list[Leaf]]:
    """The variables of tasks, and `state`. Each is under the name that its path starts with."""
    blocks = (each for each in program.variables if each.parts and each.leaves)
    found: dict[str, list[Leaf]] = {}
    for each in (*program.task_variables, *(e for block in blocks for e in _of_call_sites(block))):
        found.setdefault(each.owner, []).extend(placed([each.leaf], addresses[each.label]))
    return found


def _runs(leaf: Leaf) -> Iterator[Placed]:
    count, name = (
        prod(e["high"] - e["low"] + 1 for e in leaf["indexes"]),
        leaf["path"].replace("[]", ""),
    )
    offsets = leaf.get("offsets", [])
    if offsets == [n * count for n in range(len(offsets))]:
        yield Placed(leaf["address"], leaf["size"] * count, name)
    else:
        yield from (
            Placed(leaf["address"] + at, count, f"{name}.b{n}") for n, at in enumerate(offsets)
        )


def placed_locals(
    program: ProgramInfo, addresses: Mapping[str, int], lasting: dict[str, list[Leaf]]
) -> list[Placed]:
    """Of all three sorts. Many may share an address."""
    slotted = [Placed(addresses[e.label] + e.offset, e.size, e.name) for e in program.locals]
    return [run for own in lasting.values() for leaf in own for run in _runs(leaf)] + slotted
