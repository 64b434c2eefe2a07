"""The transfers of control between tasks as machine code, and what a reload must know of them."""

from nes_pascal.backend.machine import A, Signature, X, Y
from nes_pascal.debuginfo import state
from nes_pascal.ir.model import Array, Variable
from nes_pascal.ir.tasks import Instances, Task, Transfer


def signature_of(transfer: Transfer) -> Signature:
    instruction = transfer.instruction
    signature = Signature(transfer, instruction)
    if instruction == "pha":
        signature.takes, signature.clobbers = [A], ()
    elif transfer.is_indexed:
        signature.takes, signature.returns = [X] * bool(instruction), [X] * bool(transfer.label)
        if transfer.halts:
            signature.clobbers = (A, Y)  # every way back to the resumer leaves the index in X
    return signature


def describe(instances: Instances, labels: dict[Variable, str], live: set[str]) -> state.Instances:
    variable = instances.bytes[0].variable
    assert variable

    def run(number: int) -> state.Run:
        return state.Run(labels[variable], number * instances.count, 1)

    def task(each: Task) -> state.Task:
        first = min(each.kept.values(), default=0)
        memory = [run(first + number) for number in range(each.kept_bytes)]
        memory += [
            state.Run(
                labels[owner], r.offset, r.length // instances.count if isinstance(r, Array) else 1
            )
            for owner, regions in each.residents
            for r in regions
        ]
        inputs: list[state.Input] = [
            {
                **leaf,
                "isIndex": cells == each.index,
                "bytes": [run(each.kept[c]) if c in each.received else None for c in cells],
            }
            for leaf, cells in each.inputs
        ]
        calls = [each.callees_at.get(label) for label in each.labels]
        return {
            "name": each.name,
            "digest": each.digest,
            "handles": sorted({leaf["type"] for leaf in each.types}),
            "labels": [label.name if label.name in live else None for label in each.labels],
            "reaches": [
                [t.identity for t in callee.successors()] if callee else [] for callee in calls
            ],
            "isStarted": each.is_started,
            "back": [run(each.floor), run(each.floor + 1)] if each.is_called else None,
            "memory": memory,
            "inputs": inputs,
        }

    return {
        "shape": instances.shape,
        "first": instances.first,
        "count": instances.count,
        "address": [run(0), run(1)],
        "tasks": {each.identity: task(each) for each in instances.tasks},
    }
