"""Turns selected instructions into a draft, and notes all that they mention."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from nes_pascal.backend.demands import Demands
from nes_pascal.backend.drafts import Convention, Draft, Form, Item, Section, Slot, packed
from nes_pascal.backend.frames import slot_name
from nes_pascal.backend.machine import (
    NAMES,
    NOTHING,
    A,
    Indirect,
    Inline,
    Instruction,
    MachineBlock,
    MachineRoutine,
    Signature,
)
from nes_pascal.backend.modes import ANYWHERE, LABEL, Mode
from nes_pascal.backend.runtime import Runtime
from nes_pascal.cartridge.code import TEXTS, Way
from nes_pascal.debuginfo.owners import Spot
from nes_pascal.diagnostics import Position
from nes_pascal.ir import assembly
from nes_pascal.ir.directory import Directory
from nes_pascal.ir.keys import Key
from nes_pascal.ir.model import Callee, Cell, Place, Region, Routine, Storage, Variable
from nes_pascal.ir.tasks import Transfer

_OF_THE_RUNTIME = (Storage.RUNTIME, Storage.RUNTIME_ZERO_PAGE)
_KNOWN_BY_NAME = (Storage.LOCAL, Storage.POINTER, *_OF_THE_RUNTIME)
_IN_ROM = (Storage.ROM, Storage.ASSET)


class Drafter:
    def __init__(
        self,
        code: MachineRoutine,
        slots: Mapping[Region, int],
        given: Mapping[Region, Key],
        directory: Directory,
        runtime: Runtime,
    ) -> None:
        """`given` has the aliases of its callees' parameters."""
        self.code = code
        self.slots = slots
        self.given = given
        self.directory = directory
        self.runtime = runtime
        self.owners = directory.program.description.owners
        self.variables: dict[str, None] = {}
        self.routines: dict[str, None] = {}
        self.aliases: dict[Key, None] = {}
        self.own: dict[Region, Key] = {}
        self.namesakes: Counter[str] = Counter()
        self.savings: dict[str, int] = defaultdict(int)
        self.passages: dict[str, None] = {}
        self.demands = Demands()
        self.weight = 1  # of the current block

    def draft(self, top_slot: int) -> Draft:
        code, signature = self.code, self.code.signature
        numbers = {block: number for number, block in enumerate(code.blocks)}
        sections = [self.section(block, numbers) for block in code.blocks]
        takes = [
            Slot(self.slots[home], self.own.get(home, ())) if isinstance(home, Cell) else home
            for home in signature.takes
        ]
        results = len(signature.returns)
        return Draft(
            packed(sections),
            Convention(takes, results, signature.clobbers, signature.sets_flags, top_slot),
            list(self.variables),
            dict(self.savings),
            list(self.routines),
            list(self.aliases),
            [(alias, self.slot(cell)) for cell, alias in self.own.items()],
            list(self.passages),
            max((each.pushes for each in code.calls()), default=0),
            self.demands,
        )

    def section(self, block: MachineBlock, numbers: dict[MachineBlock, int]) -> Section:
        self.weight, targets = block.weight, [numbers[each] for each in block.targets]
        items = [item for instruction in block.code for item in self.items(instruction)]
        at = self.spot(block.at)
        return Section(items, block.weight, block.branch, targets, block.sure_branch, at)

    def spot(self, at: Position | None) -> Spot | None:
        if not at:
            return None
        spot = self.owners.spot(at)
        self.passages[spot[0]] = None
        return spot

    def items(self, instruction: Instruction) -> list[Item]:
        mnemonic, operand, index, skip, position, _ = instruction
        at = self.spot(position)
        if operand is None:
            return [Item(mnemonic, at)]
        if isinstance(operand, int):
            return [Item(mnemonic, at, Form.TEXT, f"${operand:02X}", "IMMEDIATE", skip=skip)]
        if isinstance(operand, Indirect):
            pointer = self.mention(operand.pointer, at)
            use = self.use(Way.POINT, operand.array.variable)
            return [Item(mnemonic, at, Form.POINTER, pointer, use=use)]
        if not isinstance(operand, Signature):
            return [self.access(mnemonic, at, operand, index, skip)]
        if isinstance(operand.callee, Inline):
            inner = [*map(self.written_out, operand.callee.code)]
            return [Item(mnemonic, at, Form.STATEMENT, inner=inner)]
        return self.transfer(mnemonic, at, operand.callee)

    def written_out(self, instruction: assembly.Instruction) -> Item:
        mnemonic, operand, register, target, at = instruction
        assert not isinstance(operand, assembly.Slot)
        if target is not None:
            return Item(mnemonic, self.spot(at), Form.INNER, offset=target)
        index = NAMES.index(register) if register else A
        return self.items(Instruction(mnemonic, operand, index, "", at))[0]

    def transfer(self, mnemonic: str, at: Spot | None, callee: Callee) -> list[Item]:
        if isinstance(callee, Routine):
            self.routines[name := self.directory.routine(callee)] = None
            return [Item(mnemonic, at, Form.ROUTINE, name)]
        if isinstance(callee, Transfer):
            mode, target = (Mode.ABSOLUTE, callee.to.name) if callee.to else (Mode.IMPLIED, "")
            items = (
                [] if mnemonic == NOTHING else [Item(mnemonic, at, Form.TEXT, target, mode.name)]
            )
            labels = filter(None, [callee.label])
            return items + [Item(LABEL, at, Form.TEXT, each.name, "NONE") for each in labels]
        if callee.name in self.runtime.owners:
            self.imports(callee.name, False, at)
        use = callee.view and self.use(Way.VIEW, callee.view.array.variable, callee.view.size)
        call = Item(mnemonic, at, Form.TEXT, callee.name, "ABSOLUTE", use=use)
        return [] if mnemonic == NOTHING else [call]

    def access(self, mnemonic: str, at: Spot | None, place: Place, index: int, skip: str) -> Item:
        region, offset = (place, 0) if isinstance(place, Cell) else place[:2]
        item = Item(mnemonic, at, Form.MEMORY, index=index, skip=skip)
        if not (variable := region.variable):
            item.operand, item.alias = self.slot(region), self.alias(region)
            self.variables[item.operand] = None
        elif variable.target:
            item.form, item.offset = (Form.LOW, Form.HIGH)[region.offset], variable.address
            item.operand = self.mention(variable.target, at)
            item.use = self.use(Way.ADDRESS, variable.target)
            return item
        elif variable.storage is Storage.PORT:
            address = variable.address + region.offset + offset & 0xFFFF
            item.form, item.mode, item.operand = (
                Form.TEXT,
                ANYWHERE[index].name,
                f"a:${address:04X}",
            )
            item.use = self.use(Way.READ, variable, region.offset + offset)
            return item
        else:
            item.form = Form.NUMBER if variable.storage is Storage.NUMBER else Form.MEMORY
            item.operand, item.offset = self.mention(variable, at), region.offset + offset
            item.use = self.use(Way.READ, variable, item.offset)
        self.savings[item.operand] += 1 + (self.weight if index == A else 0)
        return item

    def slot(self, local: Region) -> str:
        return slot_name(self.slots[local], self.code.routine.in_nmi)

    def alias(self, local: Region) -> Key:
        if local.name and local not in self.own:
            count = self.namesakes[local.name] = self.namesakes[local.name] + 1
            self.own[local] = (*self.code.routine.key, local.name, *[str(count)] * (count > 1))
        if alias := self.own.get(local) or self.given.get(local, ()):
            self.aliases[alias] = None
        return alias

    def mention(self, variable: Variable, at: Spot | None = None) -> str:
        if variable.storage in _OF_THE_RUNTIME:
            self.imports(variable.name, variable.storage is Storage.RUNTIME_ZERO_PAGE, at)
        is_named = variable.storage in _KNOWN_BY_NAME
        name = variable.name if is_named else self.directory.variable(variable)
        self.variables[name] = None
        return name

    def imports(self, symbol: str, is_in_zero_page: bool, at: Spot | None) -> None:
        """The feature scan: a program needs whatever owns a symbol that its code refers to."""
        self.demands.imports[symbol] = is_in_zero_page
        self.demands.request([self.runtime.owners[symbol].name], at)

    def use(
        self, way: Way, variable: Variable | None, amount: int = 0
    ) -> tuple[Way, str, int] | None:
        """None unless the variable is in ROM."""
        assert variable
        if variable is self.directory.program.whole_rom:
            return way, TEXTS, amount
        return (way, self.mention(variable), amount) if variable.storage in _IN_ROM else None
