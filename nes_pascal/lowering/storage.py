"""Gives Pascal variables their IR regions, one for each stripe of their type."""

from nes_pascal.ir import model as ir
from nes_pascal.ir.program import Program
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.state import leaves_of
from nes_pascal.types import BOOLEAN, COLOR, METASPRITE, SPRITE, Stripe

POOL_LENGTH = 0x8000  # its true length is not known until all code is lowered


class Layout:
    def __init__(self, source: typed.Program, program: Program) -> None:
        self.program = program
        self.metasprites = len(source.assets.instances)
        self.lasting: dict[typed.Variable, list[ir.Region]] = {}  # all but locals
        self.tables: dict[tuple[bytes, int], ir.Array] = {}
        self.pool = self.table("texts", b"", POOL_LENGTH)
        self.pooled = program.texts
        for declared in source.globals:
            variable = ir.Variable(declared.full_name, declared.type.size, ir.Storage.GLOBAL)
            variable.at, variable.parts = declared.at, declared.parts
            variable.leaves = [] if declared in source.instances else leaves_of(declared)
            regions = self.lasting[declared] = self.regions(declared, variable)
            for region in regions:
                region.volatile = declared in source.shared
            program.add_global(variable, regions)

    def highest(self, stripe: Stripe) -> int:
        """Enumerations and subranges are not trusted: `inc` or a cast can take them further."""
        if stripe.scalar is METASPRITE:
            return max(self.metasprites - 1, 0)
        return stripe.scalar.base.highest if stripe.scalar.base in (BOOLEAN, COLOR, SPRITE) else 255

    def regions(self, declared: typed.Variable, variable: ir.Variable | None) -> list[ir.Region]:
        regions: list[ir.Region] = []
        offset = 0
        for stripe in declared.type.stripes():
            kind = ir.Array if stripe.indexed else ir.Cell
            region = kind(declared.name + stripe.path, self.highest(stripe), variable, offset)
            if isinstance(region, ir.Array):
                region.length = stripe.length
            regions.append(region)
            offset += stripe.length
        return regions

    def lasting_regions(self, declared: typed.Variable) -> list[ir.Region]:
        if declared not in self.lasting and declared.symbol:
            asset = ir.Variable(declared.symbol, declared.type.size, ir.Storage.ASSET)
            self.lasting[declared] = self.regions(declared, asset)
        elif declared not in self.lasting and declared.home is typed.Home.ROM:
            stripes = zip(declared.type.stripes(), declared.contents, strict=True)
            self.lasting[declared] = [self.table(declared.name + s.path, d) for s, d in stripes]
        elif declared not in self.lasting:
            port = ir.Variable(declared.name, declared.type.size, ir.Storage.PORT, declared.address)
            self.lasting[declared] = self.regions(declared, port)
            for region in self.lasting[declared]:
                region.volatile, region.highest = True, 255
        return self.lasting[declared]

    def table(self, name: str, contents: bytes, length: int = 0) -> ir.Array:
        """Each stripe stands alone in ROM, so equal ones merge and unread ones cost nothing."""
        if (contents, length) not in self.tables:
            variable = ir.Variable(name, len(contents), ir.Storage.ROM)
            variable.contents = contents
            array = self.tables[contents, length] = ir.Array(
                name, max(contents, default=255), variable
            )
            array.length = length or len(contents)
        return self.tables[contents, length]

    def pool_offset(self, text: bytes) -> int:
        """Texts that are passed to routines share one array, so those routines need no copies."""
        variable = self.pool.variable
        assert variable
        if text not in self.pooled:
            self.pooled[text] = variable.size
            variable.contents += bytes([len(text)]) + text
            variable.size = len(variable.contents)
        return self.pooled[text]

    def fix_in_memory(
        self, declared: typed.Variable, regions: list[ir.Region], owner: ir.Routine
    ) -> None:
        """Gives a local an address, so that it can be indexed or reached from another routine."""
        variable = ir.Variable(
            f"{owner.name}.{declared.name}", declared.type.size, ir.Storage.FRAME
        )
        variable.at = declared.at
        for region in regions:
            region.variable = variable
        self.program.track(regions)
        owner.frame.append(variable)
