"""Writes a program as ca65 source, with each Pascal line above the code that it became.

A routine's text holds no line number and no asset's number, so edits elsewhere leave it alone.
"""

from collections.abc import Iterator

from nes_pascal.backend.listing import Listing
from nes_pascal.backend.unit import Unit
from nes_pascal.ir.model import Cell, Storage

COMMENT_WIDTH = 100
TABLE_WIDTH = 16


def write(unit: Unit) -> str:
    tables = list(_tables(unit))  # first, since they too mention numbers
    lines = [f"; Compiled from the Pascal program {_comment(unit.program.entry.name)}.", ""]
    lines += unit.runtime.declarations(unit.memory.features)
    lines += [f".import {each.name}" for each in unit.mentioned(Storage.ASSET)]
    lines += [f"{unit.label(each)} = {each.address}" for each in unit.mentioned(Storage.NUMBER)]
    return "\n".join([*lines, *_variables(unit), *_code(unit), *tables, "", *_exports(unit), ""])


def _comment(text: str) -> str:
    """ca65 takes any bytes in a comment, but some editors and control characters do not."""
    return "".join(c if c.isprintable() else " " for c in text.strip()[:COMMENT_WIDTH])


def _segment(name: str) -> list[str]:
    return ["", f'.segment "{name}"']


def _variables(unit: Unit) -> Iterator[str]:
    memory = unit.memory
    for segment, in_zero_page in (("ZEROPAGE", True), ("BSS", False)):
        yield from _segment(segment)
        variables = [each for each in memory.variables if memory.in_zero_page(each) == in_zero_page]
        for variable in variables + ([] if in_zero_page else memory.runtime_arrays):
            yield f"{unit.label(variable) + ':':23} .res {variable.size}"


def _code(unit: Unit) -> Iterator[str]:
    current = ""
    for listing in unit.listings:
        if (segment := "MAIN" if listing.routine is unit.program.entry else "CODE") != current:
            yield from _segment(current := segment)
        yield from _routine(listing)


def _routine(listing: Listing) -> Iterator[str]:
    yield ""
    yield from (f"{alias} = {slot}" for alias, slot in listing.aliases.items())
    yield f"{listing.label}:"
    for line, quoted in listing.with_sources():
        if quoted and listing.routine:
            yield f"    ; {_comment(quoted.locate().text)}"
        yield str(line)


def _tables(unit: Unit) -> Iterator[str]:
    def spelt(byte: int | Cell) -> str:
        if isinstance(byte, int):
            return f"${byte:02X}"
        assert byte.variable
        return unit.label(byte.variable)

    yield from _segment("RODATA") if unit.tables else ()
    for table, first in unit.tables.items():
        if table is not first:
            yield f"{unit.label(table)} := {unit.label(first)}"
            continue
        yield f"{unit.label(table)}:"
        for start in range(0, table.size, TABLE_WIDTH):
            row = table.contents[start : start + TABLE_WIDTH]
            yield f"        .byte {','.join(map(spelt, row))}"


def _exports(unit: Unit) -> Iterator[str]:
    labels = [
        *map(unit.label, (*unit.globals, *unit.tables)),
        *(each.label for each in unit.listings),
    ]
    yield from (f".export {label}: abs" for label in labels)
    if callback := unit.program.on_vblank:
        yield f".export nes_vblank_callback := {unit.encoder.entry_label(callback)}"
    for owner, label in unit.instance_labels().items():
        yield f".export {label}: abs := {unit.label(owner)}"
    tasks = (task for instances in unit.program.instances for task in instances.tasks)
    for name in (label.name for task in tasks for label in task.labels):
        # Code may store the address of a label that nothing can reach, and that was never written.
        yield f".export {name}" if name in unit.code_labels else f"{name} = $FFFF"
