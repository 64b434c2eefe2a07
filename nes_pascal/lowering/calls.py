"""Lowers calls. There are no pointers, so a reference is passed in one of two other ways.

A small value is copied in, and out again, where the callee cannot tell the difference. For anything
else the callee is lowered afresh to work on the argument's own stripes, and is passed only which
element of them is meant. Only a routine with an open array may be given addresses instead.
"""

from typing import NamedTuple

from nes_pascal.builtins import metasprites, sheets, worlds
from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Bytes, Cell
from nes_pascal.ir.operations import Kind
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body, Copies, Values
from nes_pascal.lowering.bulk import Bulk
from nes_pascal.lowering.checks import Checks
from nes_pascal.lowering.open_arrays import OpenArrays
from nes_pascal.lowering.places import Places
from nes_pascal.lowering.running_task import RunningTask
from nes_pascal.lowering.saves import SAVE_BUILTINS, Saves
from nes_pascal.lowering.selections import Binding, Bindings, Pointed, Selection, Term
from nes_pascal.lowering.sets import Sets
from nes_pascal.lowering.sites import Sites
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.array_flows import is_copied_for
from nes_pascal.types import (
    ANY_ARRAY,
    OPEN_STRING,
    ArrayType,
    FittedString,
    SetType,
    String,
    Type,
)
from nes_pascal.types.open_arrays import OpenArray

MAX_COPIED_BYTES = 4

_TAKE_A_LOOK = (metasprites.METASPRITE_SET_FRAME, metasprites.METASPRITE_SET_ANIMATION)


class Passed(NamedTuple):
    copied: list[Selection]  # out again, afterwards
    bindings: Bindings  # what the callee is made for
    arguments: Bytes
    view: ir.View | None


class Calls:
    def __init__(
        self,
        body: Body,
        copies: Copies,
        values: Values,
        places: Places,
        bulk: Bulk,
        sites: Sites,
        running: RunningTask,
        open_arrays: OpenArrays,
    ) -> None:
        self.copies = copies
        self.values = values
        self.places = places
        self.bulk = bulk
        self.sites = sites
        self.running = running
        self.body = body
        self.out = body.out
        self.checks = Checks(body)
        self.access = Access(body)
        self.open_arrays = open_arrays

    def invoke(self, node: typed.AnyCall, results: tuple[Cell, ...] = ()) -> ir.Callee | None:
        """Gives what it has called, unless that took several calls."""
        if isinstance(node, typed.ResolvedBuiltinCall) and node.builtin in SAVE_BUILTINS:
            Saves(self.body, self.values, self.places, self.bulk).invoke(node, results)
            return None
        copied, bindings, arguments, view = self.passed(node)
        if isinstance(node, typed.ResolvedBuiltinCall):
            callee: ir.Callee = self.body.builtin(node.builtin)
            callee.view = view
            if node.builtin in (worlds.SET_WORLD_CELL, worlds.CLEAR_WORLD_CELL):
                self.checks.change_cell(callee, arguments, node.at)
                return None
            if self.checks.are_on and node.builtin in _TAKE_A_LOOK:
                arguments = tuple(map(self.out.snapshot, arguments))
                self.checks.check_look(arguments[0], arguments[1:], node.at)
            if self.checks.are_on and node.builtin is sheets.DRAW_CELL:
                arguments = tuple(map(self.out.snapshot, arguments))
                self.checks.check_cell(arguments[-1], node.at)
            for each in node.operands:
                if isinstance(each, typed.Place) and not each.type.is_flat:
                    callee.reads |= self.body.whole(each.variable).regions[each.first_stripe].bit
        else:
            if node.routine.state:
                state, count = self.sites.state_for(node)
                bindings += (binding := Binding(state.root, tuple(state.regions), count),)
                arguments += self.access.total(state, 1, state.offset) if binding.index_size else ()
            callee = self.copies.callee_for(node.routine, bindings, self.body.routine)
        received = [(each, temporaries(len(each.regions))) for each in copied]
        self.out.call(callee, arguments, results + tuple(c for _, cells in received for c in cells))
        if isinstance(node, typed.RoutineCall):
            self.running.after_calling(node.routine)
        for selection, cells in received:
            self.access.store(selection, cells)
        return callee

    def passed(self, node: typed.AnyCall) -> Passed:
        outputs = node.outputs()
        given = self.arguments(node, outputs)
        bindings: Bindings = (None,) * len(given)
        if isinstance(node, typed.RoutineCall):
            self.protect_strings(node, given)
            self.protect_open_arrays(node, given)
            bindings = tuple(self.binding(node, given, position) for position in range(len(given)))
        arguments: Bytes = ()
        copied, view = [], None
        for position, (each, binding) in enumerate(zip(given, bindings, strict=True)):
            if not isinstance(each, Selection):
                arguments += each
            elif (
                isinstance(node, typed.ResolvedBuiltinCall)
                and node.operands[position] not in outputs
            ):
                (array,), kind = each.regions, node.operands[position].type
                assert isinstance(array, ir.Array) and not view
                arguments += self.address(each, array, kind)
                view = ir.View(array, min(kind.size, array.length))
            elif binding:
                arguments += (
                    self.access.total(each, binding.index_size, each.offset)
                    if binding.index_size
                    else ()
                )
                arguments += self.open_arrays.further_arguments(each, binding)
            else:
                if isinstance(node, typed.RoutineCall) or node.operands[position] in node.updated():
                    arguments += self.access.load(each)
                if node.operands[position] in outputs:
                    copied.append(each)
        return Passed(copied, bindings, arguments, view)

    def address(self, selection: Selection, array: ir.Array, kind: Type) -> Bytes:
        """Of a string or an array of bytes, which lie in order."""
        if not isinstance(kind, String):
            selection = selection.divided(kind.size)
        start = self.body.program.address_of(array, selection.offset)
        return (
            self.out.compute(Kind.ADD, self.access.total(selection, 2, 0), start)
            if selection.terms
            else start
        )

    def receive(self, parameter: typed.Variable, binding: Binding | None) -> list[Cell]:
        """The callee's side: gives the cells in which the parameter arrives."""
        if not binding:
            return [cell for cell in self.body.whole(parameter).regions if isinstance(cell, Cell)]
        if isinstance(parameter.type, FittedString):  # this copy is made for strings of one size
            (array,) = binding.regions
            assert isinstance(array, ir.Array)
            parameter.type.fit(array.length // binding.values - 1)
        index = temporaries(binding.index_size)
        for cell in index:
            cell.name = parameter.name
        terms = (Term(index, 0, binding.values - 1),) if index else ()
        selection = Selection(binding.root, list(binding.regions), 0, terms)
        self.body.bound[parameter], further = self.open_arrays.receive(selection, binding)
        return [*index, *further]

    def arguments(self, node: typed.AnyCall, outputs: list[typed.Place]) -> list[Selection | Bytes]:
        """Evaluated from left to right, each safe from the calls in later ones."""
        if isinstance(node, typed.RoutineCall):
            kinds = [(p.type, p.home is typed.Home.REFERENCE) for p in node.routine.parameters]
        else:
            kinds = [
                (p.type, p.out or p.type in (OPEN_STRING, ANY_ARRAY))
                for p in node.builtin.parameters
            ]
            kinds += [(each.type, False) for each in node.operands[len(kinds) :]]  # a hook's
        last_call = max((i for i, each in enumerate(node.operands) if each.calls), default=-1)
        given: list[Selection | Bytes] = []
        for position, (argument, (kind, by_reference)) in enumerate(
            zip(node.operands, kinds, strict=True)
        ):
            if isinstance(argument, typed.Text):
                given.append(self.literal(argument.value, isinstance(node, typed.RoutineCall)))
            elif isinstance(kind, OpenArray):
                given.append(self.open_arrays.given(argument, kind, position < last_call))
            elif by_reference and isinstance(argument, typed.Place):
                selection = self.places.select(
                    argument, argument in outputs or position < last_call
                )
                if kind is OPEN_STRING and argument.type is not kind:
                    assert isinstance(argument.type, ArrayType)
                    selection = selection.divided(argument.type.count)
                is_value = (
                    isinstance(node, typed.RoutineCall)
                    and not node.routine.parameters[position].mode
                )
                if is_value and position < last_call and not argument.variable.is_temporary:
                    selection = self.bulk.copied(selection, kind, argument)
                given.append(selection)
            elif by_reference and isinstance(kind, SetType):
                given.append(Sets(self.body, self.values, self.bulk).in_memory(argument))
            else:
                given.append(self.values.value(argument, position < last_call))
        return given

    def literal(self, text: bytes, is_for_a_routine: bool) -> Selection:
        """A routine is given its address, so that one copy of it serves all literals."""
        layout = self.body.layout
        if not is_for_a_routine:
            return Selection(None, [layout.text(text)])
        return Selection(
            None, [layout.whole_rom], 0, (Term(layout.address_of_text(text), 0, 0xFFFF),)
        )

    def protect_strings(self, node: typed.RoutineCall, given: list[Selection | Bytes]) -> None:
        """A value parameter of any size is copied only where the difference could show."""
        for position, parameter in enumerate(node.routine.parameters):
            is_uncopied = parameter.declared_type is OPEN_STRING and not parameter.mode
            if not (is_uncopied and isinstance(selection := given[position], Selection)):
                continue
            if selection.root and self.is_aliased(node, given, position):
                given[position] = self.bulk.copied(selection, OPEN_STRING, node.operands[position])

    def protect_open_arrays(self, node: typed.RoutineCall, given: list[Selection | Bytes]) -> None:
        """So is an open array, and only its caller knows how much room that takes."""
        for position, parameter in enumerate(node.routine.parameters):
            kind, row = parameter.type, given[position]
            if parameter.mode or not (isinstance(kind, OpenArray) and isinstance(row, Selection)):
                continue
            may_change = row.root and row.root.home is not typed.Home.ROM
            if is_copied_for(node.routine, parameter) or (
                may_change and self.is_aliased(node, given, position)
            ):
                argument = node.operands[position]
                given[position] = self.open_arrays.copied(row, kind.element, argument)

    def binding(
        self, node: typed.RoutineCall, given: list[Selection | Bytes], position: int
    ) -> Binding | None:
        selection, kind = given[position], node.routine.parameters[position].type
        if not isinstance(selection, Selection):
            return None
        is_small = kind.is_flat and kind.size <= MAX_COPIED_BYTES and not node.routine.task_type
        if is_small and not self.is_aliased(node, given, position):
            return None
        if isinstance(kind, OpenArray):
            is_alone = not self.has_another_way(node, given, position)
            return self.open_arrays.binding(selection, node.routine.parameters[position], is_alone)
        root, region = selection.root, selection.regions[0]
        if isinstance(region, Pointed):
            return self.open_arrays.by_address(selection)
        if root and not region.variable:
            self.body.layout.fix_in_memory(root, self.body.whole(root).regions, self.body.routine)
        kind = node.operands[position].type if isinstance(kind, FittedString) else kind
        each = 1 if kind is OPEN_STRING else kind.stripes()[0].length
        count = region.length // each if isinstance(region, ir.Array) else 1
        return Binding(root, tuple(selection.regions), count)

    def is_aliased(
        self, node: typed.RoutineCall, given: list[Selection | Bytes], position: int
    ) -> bool:
        """Whether the argument can be reached in some other way while the callee runs."""
        selection, reach = given[position], self.body.source.reaches[node.routine]
        assert isinstance(selection, Selection) and selection.root
        root = selection.root
        if self.running.is_interrupted_by(
            node.routine
        ):  # there may be no afterwards in which to copy out
            return True
        if selection.regions[0].volatile or (root.is_global and reach.is_opaque):
            return True
        is_var = node.routine.parameters[position].mode == "var"
        is_watched = is_var and root.is_global and reach.stalls
        return is_watched or self.has_another_way(node, given, position)

    def has_another_way(
        self, node: typed.RoutineCall, given: list[Selection | Bytes], position: int
    ) -> bool:
        """Whether the callee itself also reaches it by its name, or through another parameter."""
        selection, reach = given[position], self.body.source.reaches[node.routine]
        assert isinstance(selection, Selection)
        root, modes = selection.root, [parameter.mode for parameter in node.routine.parameters]
        if root in reach.writes or (root in reach.reads and modes[position] == "var"):
            return True
        return any(
            isinstance(other, Selection)
            and "var" in (modes[position], modes[index])
            and other.overlaps(selection)
            for index, other in enumerate(given)
            if index != position
        )
