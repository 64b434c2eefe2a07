"""Says what a name is, as its declaration might, and finds the comment that goes with it."""

import re

from nes_pascal.diagnostics import Position
from nes_pascal.editor.help import signatures
from nes_pascal.editor.reading.meanings import AssetName, Meaning, Sort
from nes_pascal.semantics import typed
from nes_pascal.syntax.directives import COMMENT_OR_STRING
from nes_pascal.types import (
    BOOLEAN,
    CHAR,
    COLOR,
    INVALID,
    ArrayType,
    Enumeration,
    Record,
    RecordField,
    Scalar,
    SetType,
    String,
    Type,
    is_fixed,
    is_integer,
)
from nes_pascal.types.fractions import ONE

MOST_LISTED = 24
_MARKUP = re.compile(r"(?m)(?<!`)`[^`\n]+`(?!`)|([\\*_<>\[\]#!&~|`]|^[-=](?=[-=]*$))")
_SKIPPED = re.compile(COMMENT_OR_STRING, re.DOTALL)


def _listed(items: list[str], separator: str = ", ") -> str:
    return separator.join([*items[:MOST_LISTED], *(["..."] if items[MOST_LISTED:] else [])])


def _literal(text: bytes) -> str:
    def piece(run: re.Match[str]) -> str:
        return "'" + run[1].replace("'", "''") + "'" if run[1] else f"#{ord(run[0])}"

    return re.sub(r"(?s)([ -~]+)|.", piece, text.decode("latin-1")) or "''"


def _scalar(kind: Type, value: int) -> str:
    base = getattr(kind, "base", kind)
    if isinstance(base, Enumeration):
        return base.named.get(value, str(value))
    if base is CHAR:
        return _literal(bytes([value]))
    if is_fixed(base):
        return str(value / ONE)
    if base is BOOLEAN:
        return str(bool(value)).lower()
    return f"${value:02X}" if base is COLOR else str(value)


def _constant(name: str, known: object) -> str:
    match known:
        case typed.Variable():
            return f"const {name}: {known.type.name}"
        case typed.Text():
            return f"const {name} = {_literal(known.value)}"
        case typed.Set():
            ends = ([_scalar(e.type, e.value) for e in pair] for pair in known.members)
            return f"const {name} = [{_listed(['..'.join(dict.fromkeys(e)) for e in ends])}]"
        case typed.Constant(type=kind, value=value) if kind is not INVALID:
            if is_integer(kind):
                return f"const {name} = {value}" + (f"  {{ ${value:X} }}" if value > 9 else "")
            is_plain = kind in (BOOLEAN, CHAR, COLOR) or is_fixed(kind)
            if is_plain or isinstance(kind, Enumeration):
                return f"const {name}: {kind.name} = {_scalar(kind, value)}"
            return f"const {name}: {kind.name}"
        case typed.Known() if exact := getattr(known, "value", None):
            return f"const {name} = {float(exact)}"
    return f"const {name}"


def _structure(kind: Type) -> str:
    match kind:
        case Record():
            fields = [f"    {each.name}: {each.type.name};" for each in kind.fields.values()]
            return "\n".join(["record", _listed(fields, "\n"), "end"])
        case Enumeration():
            return f"({_listed(list(kind.named.values()))})"
        case String():
            return f"string[{kind.capacity}]"
        case ArrayType():
            return f"array[{kind.index.name}] of {kind.element.name}"
        case SetType():
            return f"set of {kind.element.name}"
        case Scalar() if kind.ordered and kind is not INVALID:
            return f"{_scalar(kind, kind.lowest)}..{_scalar(kind, kind.highest)}"
    return kind.name


def keyword_of(routine: typed.Routine) -> str:
    if routine.task_type or routine.is_constructor:
        return "task" if routine.task_type else "constructor"
    return "function" if routine.result else "procedure"


def declaration(meaning: Meaning) -> str:
    """As Pascal."""
    name = meaning.name
    match meaning.sort, meaning.thing:
        case _, typed.Routine() as routine:
            return f"{keyword_of(routine)} {signatures.of_routine(routine).label}"
        case Sort.MEMBER, typed.Constant() as member:
            return f"{name}: {member.type.name} = {member.value}"
        case Sort.CONSTANT, known:
            return _constant(name, known)
        case Sort.PARAMETER, typed.Variable() as variable:
            return f"{variable.mode} {name}: {variable.declared_type.name}".strip()
        case _, typed.Variable() as variable:
            section = "state" if variable.home is typed.Home.STATE else "var"
            address = f" absolute ${variable.address:04X}" if variable.address else ""
            return f"{section} {name}: {variable.type.name}{address}"
        case _, RecordField() as field:
            return f"{name}: {field.type.name}"
        case _, Type() as kind:
            structure = _structure(kind)
            return f"type {name}" if structure == name else f"type {name} = {structure}"
        case _, AssetName(value=typed.Expression() as value):
            number = getattr(value, "value", None) if is_integer(value.type) else None
            return f"{name}: {value.type.name}" if number is None else f"{name} = {number}"
    return signature.label if (signature := built_in(meaning)) else name


def built_in(meaning: Meaning) -> signatures.Signature | None:
    if meaning.sort is Sort.BUILTIN:
        return signatures.of_builtin(meaning.name)
    return signatures.STANDARD.get(meaning.name.lower()) if meaning.sort is Sort.STANDARD else None


def _inside(comment: str) -> str:
    text = re.sub(r"^(?:\{|\(\*|//+)|(?:\}|\*\))$", "", comment)
    return "" if text.startswith("$") else "\n".join(map(str.strip, text.strip().split("\n")))


def comment_for(at: Position) -> str:
    """Those on lines of their own straight above it, and any at the end of its line."""
    text = at.source.text
    line_start, line_end = text.rfind("\n", 0, at.offset) + 1, text.find("\n", at.offset)
    rest = _SKIPPED.finditer(text, at.offset, line_end if line_end >= 0 else len(text))
    beside = [_inside(each[0]) for each in rest if each[0][0] != "'"]
    above: list[str] = []
    end = line_start
    for each in list(_SKIPPED.finditer(text, 0, line_start))[::-1]:
        gap, before = (
            text[each.end() : end],
            text[text.rfind("\n", 0, each.start()) + 1 : each.start()],
        )
        if gap.strip() or gap.count("\n") > 1 or before.strip() or each[0][0] == "'":
            break
        above, end = [_inside(each[0]), *above], each.start()
    return "\n".join(filter(None, above + beside))


def as_markdown(text: str) -> str:
    """A user's comment stays text, but for code in backquotes."""
    return _MARKUP.sub(lambda found: f"\\{found[1]}" if found[1] else found[0], text)
