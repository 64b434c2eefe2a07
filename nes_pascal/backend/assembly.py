"""Writes a program as ca65 source."""

from collections.abc import Iterator

from nes_pascal.backend.demands import declarations
from nes_pascal.backend.locals import shared_memory
from nes_pascal.backend.steps import comment
from nes_pascal.backend.unit import NOWHERE, Unit
from nes_pascal.cartridge.code import (
    Code,
    Reserved,
    TableCode,
    export,
    segment,
    table_rows,
)
from nes_pascal.cartridge.memory_map import PRG_BYTES
from nes_pascal.ir.model import Cell, Storage, Variable

_SPELT = [f"${byte:02X}" for byte in range(256)]


def in_pieces(unit: Unit) -> Code:
    program, memory, label_of = unit.program, unit.memory, unit.symbols.entry_label
    texts = {*program.texts.values(), *program.pooled}
    tables = [_table(unit, each, each in texts) for each in unit.tables]  # they mention numbers
    opening = [f"; Compiled from the Pascal program {comment(program.entry.name)}.", ""]
    opening += declarations(unit.runtime, unit.demands, memory.features)
    opening += [f"{unit.label(each)} = {each.address}" for each in unit.mentioned(Storage.NUMBER)]
    variables = [*memory.variables, *memory.runtime_arrays]
    reserved = {each: Reserved(unit.label(each), each.size) for each in variables}
    return Code(
        opening,
        [own for each, own in reserved.items() if memory.in_zero_page(each)],
        [own for each, own in reserved.items() if not memory.in_zero_page(each)],
        [each.code for each in unit.listings],
        tables,
        list(_exports(unit)),
        label_of(program.entry),
        label_of(program.on_vblank) if program.on_vblank else "",
        [each.name for each in unit.mentioned(Storage.ASSET) if each in texts],
    )


def write(unit: Unit, code: Code) -> str:
    """For a board without banks."""
    lines = [*code.opening, *(f".import {each.name}" for each in unit.mentioned(Storage.ASSET))]
    if unit.rom_bytes > PRG_BYTES:  # which spares ca65 a long and useless run
        lines[1:1] = [
            "; It needs banks, so the link lays it out again. This is for reading.",
            ".end",
        ]
    lines += [*segment("ZEROPAGE"), *map(str, code.zero_page), *segment("BSS"), *map(str, code.ram)]
    current = ""
    for routine in code.routines:
        if (own := "MAIN" if routine.label == code.entry else "CODE") != current:
            lines += segment(current := own)
        lines += ["", *routine.heading, f"{routine.label}:"]
        lines += [step.text for step in routine.steps if step.text]
    lines += segment("RODATA") if code.tables else ()
    for table, (variable, first) in zip(code.tables, unit.tables.items(), strict=True):
        if variable is first:
            lines += [f"{table.label}:", *table_rows(table.values.split(","))]
        else:
            lines.append(f"{table.label} := {unit.label(first)}")
    lines += ["", *(export(each.label) for each in code.tables)]
    lines += [*(export(each.label) for each in code.routines), *code.exports]
    lines += [f".export nes_vblank_callback := {code.callback}"] if code.callback else []
    return "\n".join([*lines, ""])


def _table(unit: Unit, table: Variable, is_text: bool) -> TableCode:
    def spelt(byte: int | Cell) -> str:
        if isinstance(byte, int):
            return _SPELT[byte]
        assert byte.variable
        if target := byte.variable.target:
            return f"{'<>'[byte.offset]}({unit.label(target)}{byte.variable.address:+})"
        return unit.label(byte.variable)

    return TableCode(unit.label(table), table.name, ",".join(map(spelt, table.contents)), is_text)


def _exports(unit: Unit) -> Iterator[str]:
    yield from (export(unit.label(each)) for each in unit.globals)
    for owner, label in (unit.instance_labels() | shared_memory(unit)).items():
        yield f".export {label}: abs := {unit.label(owner)}"
    starts = unit.unreached_starts()
    for name in (label.name for task in unit.program.resumables() for label in task.labels):
        if name in unit.code_labels:
            yield f".export {name}"
        elif name in starts:
            yield f".export {name} := ${starts[name]:X}"
        else:  # nothing can reach it, but code may store its address
            yield f"{name} = ${NOWHERE:X}"
