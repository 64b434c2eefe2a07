"""Finds the globals that the placeholders of a program's texts name.

What is wrong with one is handed to the packer, since only the text's own file can say where it is.
"""

import re
from collections.abc import Iterable
from math import prod

from nes_pascal.assets.models.interface import Filling
from nes_pascal.debuginfo.state import Leaf, Values
from nes_pascal.diagnostics import Position, did_you_mean
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.resources import Resources
from nes_pascal.semantics.program.state import leaves_of
from nes_pascal.types import CHAR, PHRASE, STORED_INTEGERS

_INDEXES = re.compile(r"\[(.*?)\]")
_DIGITS = {"unsigned": b"0123456789", "signed": b"-0123456789"}
_SHOWN = "a whole number, a `char`, a string or a `phrase`"


class _Unfit(Exception):
    """Its arguments are a message and a hint."""


def fill_placeholders(
    resources: Resources, variables: list[typed.Variable], at: Position
) -> set[typed.Variable]:
    """Notes where each value is, and its characters. Gives the globals that are read."""
    found = _fillings(resources.placeholders(at), variables)
    resources.fillings = list(found)
    for filling in found:
        resources.notes.printed.update(_DIGITS.get(filling.kind, b""))
        resources.notes.prints_variables |= filling.kind in ("char", "string")
    read = set(filter(None, found.values()))
    for variable in read:
        variable.is_mentioned = True
    return read


def _fillings(
    names: Iterable[str], variables: list[typed.Variable]
) -> dict[Filling, typed.Variable | None]:
    found: dict[Filling, typed.Variable | None] = {}
    for name in names:
        try:
            variable, path = _variable(name, variables)
            found[_filling(name, variable, path)] = variable
        except _Unfit as unfit:
            found[Filling(name, problem=unfit.args[0], hint=unfit.args[1])] = None
    return found


def _variable(name: str, variables: list[typed.Variable]) -> tuple[typed.Variable, str]:
    """With the rest of the name. A unit's name can be left out where that leaves no doubt."""
    openings = {name[: end.start()] for end in re.finditer(r"[.\[]|$", name)}
    for spelling in ("full_name", "name"):
        spelt = {each: getattr(each, spelling).lower() for each in variables}
        found = [each for each, own in spelt.items() if own in openings]
        if len(found) == 1:
            return found[0], name.removeprefix(spelt[found[0]])
        if found:
            options = " or ".join(f"`{each.full_name}`" for each in found)
            raise _Unfit(f"several units have a variable `{found[0].name}`", f"write {options}")
    first = re.split(r"[.\[]", name)[0]
    otherwise = "declare it under `var`, outside any routine"
    hint = did_you_mean(first, (each.name for each in variables), otherwise)
    raise _Unfit(f"the program has no global variable `{first}`", hint)


def _filling(name: str, variable: typed.Variable, path: str) -> Filling:
    given = [index for group in _INDEXES.findall(path) for index in group.split(",")]
    wanted = _INDEXES.sub(lambda found: "[]" * (found[1].count(",") + 1), path)
    leaves = {e["path"].removeprefix(variable.full_name).lower(): e for e in leaves_of(variable)}
    if not (leaf := leaves.get(wanted)):
        parts = [each["path"].replace("[]", "[1]") for each in leaves.values()]
        hint = did_you_mean(name, parts, f"name one part of it, such as `{next(iter(parts), '')}`")
        raise _Unfit(f"`{name}` is not {_SHOWN}", hint)
    counts = [each["high"] - each["low"] + 1 for each in leaf["indexes"]]
    offset = leaf["address"] + sum(
        _position(index, leaf["indexes"][n]) * prod(counts[n + 1 :])
        for n, index in enumerate(given)
    )
    kind, letters = _kind(name, leaf)
    size = 0 if leaf["text"] else leaf["size"]
    return Filling(name, kind, variable.full_name, offset, size, prod(counts), letters)


def _position(index: str, values: Values) -> int:
    members = {each.lower(): n for n, each in enumerate(values["members"] or ())}
    number = int(index) if re.fullmatch("-?[0-9]+", index) else members.get(index)
    if number is None or not values["low"] <= number <= values["high"]:
        ends = [values["members"][n] if values["members"] else n for n in _ends(values)]
        hint = f"write an index from {ends[0]} to {ends[1]}, or copy the value to a variable"
        raise _Unfit(f"`{index}` is not a constant index of this array", hint)
    return number - values["low"]


def _ends(values: Values) -> tuple[int, int]:
    return values["low"], values["high"]


def _kind(name: str, leaf: Leaf) -> tuple[str, int]:
    """With the most letters that it takes."""
    if leaf["text"]:
        return "string", leaf["indexes"][-1]["high"]
    if leaf["type"] in (CHAR.name, PHRASE.name):
        return leaf["type"], 1
    for kind in (each for each in STORED_INTEGERS if each.name == leaf["type"]):
        return "signed" if kind.signed else "unsigned", max(len(str(n)) for n in _ends(leaf))
    hint = f"a placeholder is {_SHOWN}; copy the value to such a variable"
    raise _Unfit(f"`{name}` has a type that cannot be shown", hint)
