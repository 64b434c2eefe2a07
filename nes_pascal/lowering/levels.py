"""What each call of a recursive routine has to itself.

The optimizer keeps its scalars. What has an address is a resident: an array of it, by level.
"""

from collections import Counter

from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_BYTES
from nes_pascal.diagnostics import Code, Failure
from nes_pascal.ir import model as ir
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.recursion import Descent, Recursion
from nes_pascal.lowering.selections import Selection, Term
from nes_pascal.lowering.storage import Layout
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.walking import expressions_in, own_expressions, statements_in
from nes_pascal.types import WORD, ArrayType, Scalar, String

MAX_BYTE_DEPTH = 254  # the level goes one further before it is checked


def new_recursion(layout: Layout, group: typed.Recursion, in_nmi: bool) -> Recursion:
    first, program = group.members[0], layout.program
    entrance = ir.Routine(f"{first.name}{' in the NMI' * in_nmi}", first.at, in_nmi=in_nmi)
    entrance.key = program.keys.claim(*first.key, "(recursion)", *["nmi"] * in_nmi)
    level = program.new_cells(entrance, "level", 1 + (group.depth > MAX_BYTE_DEPTH))
    program.recursions.append(recursion := Recursion(entrance, group.depth, level))
    return recursion


class Residents:
    """Those of one routine. Its copies share them, or a local passed down would never run out."""

    def __init__(self, layout: Layout, declared: typed.Routine, recursion: Recursion) -> None:
        self.layout = layout
        self.declared = declared
        self.recursion = recursion
        self.made: dict[object, Selection] = {}
        self.spanning: set[typed.Statement] = set()  # those that make a recursive call themselves
        mentions: Counter[typed.Variable] = Counter()
        for statement in statements_in(declared.body):
            nodes = list(expressions_in(own_expressions(statement)))
            mentions.update({each.variable for each in nodes if isinstance(each, typed.Place)})
            is_compound = isinstance(statement, typed.With | typed.For)  # which hold on to values
            inner = statements_in([statement]) if is_compound else [statement]
            calls = expressions_in(each for own in inner for each in own_expressions(own))
            self.spanning |= {statement} if any(map(self.descends, calls)) else set()
        self.lasting = {*declared.own, *(each for each, count in mentions.items() if count > 1)}

    def descends(self, node: typed.Expression) -> bool:
        recursion = self.declared.recursion
        return isinstance(node, typed.RoutineCall) and node.routine.recursion is recursion

    def is_one(self, variable: typed.Variable, statement: typed.Statement | None) -> bool:
        """An array that only serves a statement without recursion needs no room on each level."""
        is_needed_later = variable in self.lasting or statement in self.spanning
        return is_needed_later and not variable.type.is_flat

    def passed_down(self, most_copied: int) -> set[typed.Variable]:
        """The variables that a recursive call may refer to, and not take a copy of."""
        found = set()
        for call in filter(self.descends, self.declared.usage.sites):
            assert isinstance(call, typed.RoutineCall)
            places = [each for each in call.references() if not each.variable.is_temporary]
            for place in places:
                is_passed_twice = sum(other.variable is place.variable for other in places) > 1
                if is_passed_twice or place.type.size > most_copied:
                    found.add(place.variable)
        return found

    def of(self, local: typed.Variable, earlier: int) -> Selection:
        """Lowering makes its own temporaries for each copy; `earlier` counts those alike."""
        if (key := (local.name, local.at, local.type.size, earlier)) not in self.made:
            depth = self.recursion.depth
            if local.type.size * depth > CARTRIDGE_RAM_BYTES:
                message = f"{depth} levels of `{local.name}` take {local.type.size * depth} bytes"
                hint = (
                    f"each call of `{self.declared.name}` has its own; make it smaller or global,"
                    " or write a lower limit after the heading, as in `depth 8;`"
                )
                hint += "; give strings a size, as in `string[20]`" * isinstance(local.type, String)
                raise Failure.of(Code.OUT_OF_RAM, local.at, message, hint)
            kind = ArrayType("levels", Scalar("level", 1, depth, base=WORD), local.type)
            variable = self.recursion.new_local(local.name, kind.size)
            variable.at = local.at
            whole = typed.Variable(local.name, kind, local.at, typed.Home.GLOBAL)
            regions = self.layout.regions(whole, variable)
            self.layout.program.track(regions)
            self.made[key] = Selection(local, regions, -1, (Term(self.recursion.level, 1, depth),))
        return self.made[key]


def keep_addressed_scalars(routine: ir.Routine) -> None:
    """Another routine may have been given a local's address, which all levels then share."""
    places = (place for op in routine.ops() for place in (*op.dst, *op.a, *op.b))
    cells = {each: None for each in places if isinstance(each, ir.Cell)}
    shared = [cell for cell in cells if cell.variable in routine.frame]
    for block in routine.blocks:
        ops, block.ops = block.ops, []
        for op in ops:
            saved = {c: ir.Cell(c.name) for c in shared} if isinstance(op.callee, Descent) else {}
            block.ops += [ir.Op(Kind.COPY, (own,), (c,), (), op.at) for c, own in saved.items()]
            block.ops.append(op)
            block.ops += [
                ir.Op(Kind.COPY, (cell,), (own,), (), op.at)
                for cell, own in saved.items()
                if cell not in op.dst
            ]
