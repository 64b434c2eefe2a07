"""What a file declares, as a tree. It goes by the syntax alone."""

from collections.abc import Iterator
from typing import NamedTuple

from nes_pascal.diagnostics import Position
from nes_pascal.editor.reading.meanings import Sort
from nes_pascal.editor.reading.modules import Parsed
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token


class Entry(NamedTuple):
    title: str
    sort: Sort
    name: Token
    last: Position
    children: list["Entry"]


def _leaf(name: Token, sort: Sort) -> Entry:
    return Entry(name.text, sort, name, name, [])


def _fields(groups: list[tree.Variables], variants: tree.VariantPart | None) -> Iterator[Entry]:
    yield from (_leaf(name, Sort.FIELD) for group in groups for name in group.names)
    if variants:
        yield from (_leaf(name, Sort.FIELD) for name in filter(None, [variants.tag]))
        for arm in variants.arms:
            yield from _fields(arm.fields, arm.variants)


def _type(node: tree.TypeDeclaration) -> Entry:
    parts = []
    if isinstance(kind := node.type, tree.RecordType):
        parts = list(_fields(kind.fields, kind.variants))
    elif isinstance(kind, tree.EnumerationType):
        parts = [_leaf(name, Sort.MEMBER) for name in kind.members]
    parts = [each for each in parts if each.name.source is node.name.source]
    return Entry(
        node.name.text, Sort.TYPE, node.name, parts[-1].last if parts else node.name, parts
    )


def _routine(node: tree.RoutineDeclaration) -> Entry:
    title = f"{node.record.text}.{node.name.text}" if node.record else node.name.text
    own = [each for each in _entries(node.locals) if each.name.source is node.name.source]
    last = node.end if node.end.source is node.name.source else own[-1].last if own else node.name
    return Entry(title, Sort.METHOD if node.record else Sort.ROUTINE, node.name, last, own)


def _entries(declarations: list[tree.Declaration]) -> Iterator[Entry]:
    for node in declarations:
        match node:
            case tree.TypeDeclaration():
                yield _type(node)
            case tree.ConstantDeclaration():
                yield _leaf(node.name, Sort.CONSTANT)
            case tree.Variables():
                yield from (_leaf(name, Sort.VARIABLE) for name in node.names)
            case tree.RoutineDeclaration() if not node.is_forward:
                yield _routine(node)


def outline(module: Parsed) -> list[Entry]:
    """With those of its includes. A routine is listed where its body is."""
    return list(_entries(module.tree.interface + module.tree.declarations))


def matches(query: str, title: str) -> bool:
    """Its letters may lie apart, as `upl` does in `UpdatePlayer`."""
    letters = iter(title.lower())
    return all(each in letters for each in query.lower())
