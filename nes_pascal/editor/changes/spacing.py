"""How much space goes between two tokens on one line."""

from nes_pascal.editor.changes.nesting import NestingParser
from nes_pascal.syntax.lexer import Token

_NONE_BEFORE = frozenset({",", ";", ":", ")", "]", ".", ".."})
_NONE_AFTER = frozenset({"(", "[", ".", "..", "@"})
_CALLED = frozenset({"name", ")", "]", "inc", "dec", "array", "procedure", "function"})
# Each may be a keyword or a name, so the writer's choice stands.
_AMBIGUOUS = frozenset(
    {"case", "with", "in", "div", "mod", "shl", "shr", "xor", "yield", "become", "otherwise"}
    | {"absolute", "depth"}
)


def space_between(earlier: Token | None, left: Token, right: Token, parser: NestingParser) -> str:
    """`earlier` is the token before the two."""
    written = left.source.text[left.offset + left.length : right.offset]
    if right in parser.in_assembly:
        return written
    if right in parser.in_tables and left.kind in (",", "(", ";", ":") and written[1:]:
        return written if not written.strip(" ") else " "
    if right in parser.in_tables and left.kind == "(" and right.kind == "number":
        return " " if written else ""
    if right.kind in _NONE_BEFORE or left.kind in _NONE_AFTER or left in parser.signs:
        return ""
    if left.kind in ("+", "-", "*", "/") and right.kind == "=":
        return ""
    if right.kind in ("(", "[") and left.key in _AMBIGUOUS:
        return " " if written else ""
    is_a_field = earlier is not None and earlier.kind == "."
    return "" if right.kind in ("(", "[") and (left.kind in _CALLED or is_a_field) else " "
