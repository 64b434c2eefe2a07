"""Lowers an `asm` statement.

A byte with a fixed address is named as it is. A local is passed in and out as a slot, so that it
stays free for the optimizer. So is a byte that an index selects, such as a field under `with`.
"""

from nes_pascal.cartridge.instructions import OPCODES
from nes_pascal.diagnostics import Code, Failure
from nes_pascal.ir.assembly import Assembly, Instruction, Slot
from nes_pascal.ir.model import Cell, Operand, Region, Storage
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body
from nes_pascal.lowering.places import Places
from nes_pascal.lowering.selections import Selection, Term
from nes_pascal.semantics import typed
from nes_pascal.types import OPEN_STRING

_Byte = tuple[Region, int, tuple[Term, ...]]
_Users = list[typed.Instruction]


def lower_assembly(node: typed.Assembly, body: Body, places: Places) -> None:
    access = Access(body)
    selections: dict[_Byte, Selection] = {}
    users: dict[_Byte, _Users] = {}
    for each in node.code:
        if each.place:
            selection = _select(each.place, places).moved(each.offset)
            byte = selection.regions[0], selection.offset, selection.terms
            selections[byte] = selection
            users.setdefault(byte, []).append(each)
    operands: dict[typed.Instruction, Operand | Slot] = {}
    arguments: list[Operand] = []
    results: list[tuple[Selection, Cell]] = []
    for byte, selection in selections.items():
        own, region = users[byte], selection.regions[0]
        if _has_a_fixed_address(selection):
            operands |= dict.fromkeys(own, access.near(selection)[0])
            continue
        _check_that_a_copy_serves(byte, users)
        is_read = not all(each.place in node.overwritten for each in own)
        slot = Slot(len(arguments) if is_read else None, len(results) if _stores(own) else None)
        operands |= dict.fromkeys(own, slot)
        arguments += access.load(selection) if is_read else ()
        if _stores(own):
            results.append((selection, region if isinstance(region, Cell) else Cell()))
    for each in node.code:
        if each.constant:
            (operands[each],) = body.layout.constant(each.constant.scalar, each.constant.value, 1)
    code = [Instruction(e.mnemonic, operands.get(e), e.index, e.target, e.at) for e in node.code]
    body.out.call(Assembly(code, node.pushes), tuple(arguments), tuple(c for _, c in results))
    for selection, cell in results:
        if cell is not selection.regions[0]:
            access.store(selection, (cell,))


def _select(place: typed.Place, places: Places) -> Selection:
    selection = places.select(place)
    return selection if place.type is OPEN_STRING else selection.divided(place.type.size)


def _has_a_fixed_address(selection: Selection) -> bool:
    """A local scalar counts as having none, so that recursion sees it among the operands."""
    region, variable = selection.regions[0], selection.regions[0].variable
    is_local = not variable or (isinstance(region, Cell) and variable.storage is Storage.FRAME)
    return not (is_local or selection.terms)


def _stores(users: _Users) -> bool:
    return any(OPCODES[each.mnemonic].stores for each in users)


def _check_that_a_copy_serves(byte: _Byte, users: dict[_Byte, _Users]) -> None:
    region, _, terms = byte
    if not terms:
        return
    others = [
        each
        for (other, _, theirs), own in users.items()
        if other is region
        for each in own
        if theirs != terms or each.index
    ]
    culprit = next((each for each in users[byte] if each.index), users[byte][0])
    if culprit.index:
        problem = "so it cannot be indexed here"
    elif region.volatile:
        problem = "and the hardware or the vblank callback shares it"
    elif others and _stores(others + users[byte]):
        problem = f"and may be the byte that line {others[0].at.locate().line} uses"
    else:
        return
    assert culprit.place
    message = f"`{culprit.place.variable.name}` has no fixed address here, {problem}"
    hint = "copy it to a variable of its own first, or name the whole array and index it with X"
    raise Failure.of(Code.NO_FIXED_ADDRESS, culprit.place.at, message, hint)
