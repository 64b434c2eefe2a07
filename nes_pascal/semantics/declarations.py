"""Enters types, constants, variables and routine headings into the scope."""

from nes_pascal.datatypes import BYTE, INVALID, ArrayType, Enumeration, Record, Scalar, Type
from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.references import ReferenceChecker
from nes_pascal.syntax import tree
from nes_pascal.syntax.cursor import MAX_NESTING
from nes_pascal.syntax.lexer import Token

MAX_MEMBERS = 256
MAX_ELEMENTS = 256
MAX_RECORD_BYTES = 2048


def _depth(kind: Type, known: dict[Type, int]) -> int:
    if kind not in known:
        parts = [field.type for field in kind.fields.values()] if isinstance(kind, Record) else []
        parts += [kind.element] if isinstance(kind, ArrayType) else []
        known[kind] = 1 + max((_depth(part, known) for part in parts), default=0)
    return known[kind]


class DeclarationChecker(ReferenceChecker):
    declaring: Token | None = None  # the type whose declaration is being read

    def declare_all(
        self, declarations: list[tree.Declaration]
    ) -> list[tuple[typed.Routine, tree.RoutineDeclaration]]:
        routines = []
        depths: dict[Type, int] = {}
        for declaration in declarations:
            match declaration:
                case tree.TypeDeclaration():
                    self.declare_type(declaration, depths)
                case tree.ConstantDeclaration():
                    self.declare_constant(declaration)
                case tree.Variables():
                    kind = self.type(declaration.type)
                    for name in declaration.names:
                        self.declare(name, typed.Variable(name.text, kind, name, True))
                case tree.RoutineDeclaration():
                    routines.append((self.declare_routine(declaration), declaration))
        return routines

    def declare_type(self, node: tree.TypeDeclaration, depths: dict[Type, int]) -> None:
        self.declaring = node.name
        kind = self.type(node.type, node.name.text)
        self.declaring = None
        if _depth(kind, depths) > MAX_NESTING:
            message = f"this type is nested more than {MAX_NESTING} levels deep"
            kind = self.error(Code.NESTED_TOO_DEEPLY, node.name, message).type
        self.declare(node.name, kind)

    def declare_constant(self, node: tree.ConstantDeclaration) -> None:
        value = self.constant(node.value, self.scalar_type(node.type))
        self.declare(node.name, value or typed.Constant(node.name, INVALID, 0))

    def constant(
        self, node: tree.Expression, wanted: Type, code: Code | None = None
    ) -> typed.Constant | None:
        value = self.value(node, wanted, code)
        if value.type is not INVALID and not isinstance(value, typed.Constant):
            hint = "use only literals and constants that are declared above"
            self.error(code or Code.NOT_A_CONSTANT, value.at, "this is not a constant", hint)
        return value if isinstance(value, typed.Constant) and value.type is wanted else None

    def declare_routine(self, node: tree.RoutineDeclaration) -> typed.Routine:
        routine = typed.Routine(node.name.text, node.name)
        for group in node.parameters:
            kind = self.scalar_type(group.type)
            routine.parameters += [typed.Variable(n.text, kind, n, False) for n in group.names]
        if node.result:
            kind = self.scalar_type(node.result)
            routine.result = typed.Variable(routine.name, kind, node.name, False)
        self.declare(node.name, routine)
        return routine

    def scalar_type(self, node: tree.TypeExpression) -> Type:
        kind = self.type(node)
        if isinstance(kind, Scalar):
            return kind
        code = Code.MISUSE_OF_A_RECORD if isinstance(kind, Record) else Code.MISUSE_OF_AN_ARRAY
        return self.error(code, node.at, f"only a variable can have the type {kind.name}").type

    def type(self, node: tree.TypeExpression, name: str = "") -> Type:
        match node:
            case tree.EnumerationType():
                return self.enumeration(node, name or "an enumeration")
            case tree.RecordType():
                return self.record(node, name or "a record")
            case tree.ArrayType():
                return self.array(node, name)
        if found := self.scope.find_type(node.at.key):
            return found
        if self.declaring and self.declaring.key == node.at.key:
            message = f"`{node.at.text}` cannot contain itself"
            return self.error(Code.RECORD_CONTAINS_ITSELF, node.at, message).type
        return self.unknown(Code.UNKNOWN_TYPE, node.at, "type", Type).type

    def distinct(self, names: list[Token], code: Code) -> list[Token]:
        seen: dict[str, Token] = {}
        for name in names:
            if seen.setdefault(name.key, name) is not name:
                self.error(code, name, f"`{name.text}` is listed twice")
        return list(seen.values())

    def enumeration(self, node: tree.EnumerationType, name: str) -> Type:
        members = self.distinct(node.members, Code.DUPLICATE_MEMBER)
        if len(members) > MAX_MEMBERS:
            message = f"an enumeration has at most {MAX_MEMBERS} members"
            self.error(Code.TOO_MANY_MEMBERS, members[MAX_MEMBERS], message)
        kind = Enumeration(name, [member.text for member in members])
        for value, member in enumerate(members):
            self.declare(member, typed.Constant(member, kind, value))
        return kind

    def record(self, node: tree.RecordType, name: str) -> Type:
        types: dict[Token, Type] = {}
        for group in node.fields:
            types |= dict.fromkeys(group.names, self.type(group.type))
        fields = self.distinct(list(types), Code.DUPLICATE_FIELD)
        kind = Record(name, [(field.text, types[field]) for field in fields])
        if not 0 < kind.size <= MAX_RECORD_BYTES:
            message = f"this record has {kind.size} bytes, outside 1..{MAX_RECORD_BYTES}"
            return self.error(Code.BAD_RECORD_LAYOUT, node.at, message).type
        return kind

    def array(self, node: tree.ArrayType, name: str) -> Type:
        low = self.constant(node.low, BYTE, Code.BAD_ARRAY_BOUNDS)
        high = self.constant(node.high, BYTE, Code.BAD_ARRAY_BOUNDS)
        element = self.type(node.element)
        if not low or not high:
            return INVALID
        bounds = f"{low.value}..{high.value}"
        kind = ArrayType(
            name or f"array[{bounds}] of {element.name}", low.value, high.value, element
        )
        if kind.count < 1:
            message = f"the bounds {bounds} are reversed"
        elif max(stripe.length for stripe in kind.stripes()) > MAX_ELEMENTS:
            message = f"nested arrays have at most {MAX_ELEMENTS} elements in all"
        else:
            return kind
        return self.error(Code.BAD_ARRAY_BOUNDS, high.at, message).type
