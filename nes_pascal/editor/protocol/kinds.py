"""The protocol's three words for each sort of name."""

from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Item
from lsprotocol.types import SymbolKind as Symbol

from nes_pascal.editor.reading.meanings import Sort


class Kind(NamedTuple):
    completion: Item
    symbol: Symbol
    token: str


KINDS = {
    Sort.UNIT: Kind(Item.Module, Symbol.Module, "namespace"),
    Sort.NAMESPACE: Kind(Item.Module, Symbol.Namespace, "namespace"),
    Sort.TYPE: Kind(Item.Struct, Symbol.Struct, "type"),
    Sort.CONSTANT: Kind(Item.Constant, Symbol.Constant, "variable"),
    Sort.MEMBER: Kind(Item.EnumMember, Symbol.EnumMember, "enumMember"),
    Sort.ASSET: Kind(Item.Value, Symbol.Constant, "enumMember"),
    Sort.VARIABLE: Kind(Item.Variable, Symbol.Variable, "variable"),
    Sort.PARAMETER: Kind(Item.Variable, Symbol.Variable, "parameter"),
    Sort.FIELD: Kind(Item.Field, Symbol.Field, "property"),
    Sort.ROUTINE: Kind(Item.Function, Symbol.Function, "function"),
    Sort.STANDARD: Kind(Item.Function, Symbol.Function, "function"),
    Sort.BUILTIN: Kind(Item.Function, Symbol.Function, "function"),
    Sort.METHOD: Kind(Item.Method, Symbol.Method, "method"),
}
