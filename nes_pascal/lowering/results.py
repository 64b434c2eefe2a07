"""A function's result. One that holds an array stays in memory, for the caller to copy at once."""

from nes_pascal.ir import model as ir
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body
from nes_pascal.lowering.bulk import Bulk
from nes_pascal.lowering.selections import Selection
from nes_pascal.lowering.storage import Layout
from nes_pascal.lowering.variants import clear_variants
from nes_pascal.semantics import typed
from nes_pascal.types import BYTE, ArrayType, Scalar, is_returned_in_memory


def _has_one_for_each_level(declared: typed.Routine) -> bool:
    return bool(declared.recursion) and not declared.shares_its_result


def begin_result(body: Body, declared: typed.Routine) -> None:
    if not (result := declared.result):
        return
    if not is_returned_in_memory(result.type):
        if result.type.has_variants:
            clear_variants(Access(body), body.whole(result), result.type)
    elif not _has_one_for_each_level(declared):
        body.bound[result] = result_of(body.layout, declared, body.routine, body.routine.in_nmi)


def finish_result(bulk: Bulk, declared: typed.Routine) -> None:
    if not (result := declared.result):
        return
    body, access, kind = bulk.body, bulk.access, result.type
    kept = [body.whole(declared.previous)] if declared.previous else []
    if is_returned_in_memory(kind) and _has_one_for_each_level(declared):
        kept.append(result_of(body.layout, declared, body.routine, body.routine.in_nmi))
    for target in kept:
        if is_returned_in_memory(kind):
            bulk.copy_between(target, kind, body.whole(result), kind)
        else:
            access.scatter(target, kind, access.gather(body.whole(result), kind))


def result_of(layout: Layout, declared: typed.Routine, copy: ir.Callee, in_nmi: bool) -> Selection:
    """It is in the function's frame, where all the levels of a recursive one share it."""
    result, key = declared.result, (declared, in_nmi) if declared.recursion else copy
    assert result
    if key not in layout.results:
        # The optimizer might go back to a cell for its value, after another frame took its place.
        kind = ArrayType(result.type.name, Scalar("one", 0, 0, base=BYTE), result.type)
        stored = typed.Variable("result", kind, result.at, typed.Home.LOCAL)
        if declared.recursion:
            variable = layout.recursions[declared.recursion, in_nmi].new_local("result", kind.size)
            variable.at = result.at
            layout.program.track(regions := layout.regions(stored, variable))
        else:
            assert isinstance(copy, ir.Routine)
            layout.fix_in_memory(stored, regions := layout.regions(stored, None), copy)
        layout.results[key] = regions
    return Selection(result, layout.results[key])
