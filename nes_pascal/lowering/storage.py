"""Gives Pascal variables their IR regions, one for each stripe of their type."""

from nes_pascal.datatypes import METASPRITE, Stripe
from nes_pascal.ir import model as ir
from nes_pascal.semantics import typed


class Layout:
    def __init__(self, source: typed.Program, program: ir.Program) -> None:
        self.metasprites = len(source.assets.instances)
        self.globals: dict[typed.Variable, list[ir.Region]] = {}
        for declared in source.globals:
            variable = ir.Variable(declared.name, declared.type.size, ir.Storage.GLOBAL)
            variable.at = declared.at
            regions = self.globals[declared] = self.regions(declared, variable)
            for region in regions:
                region.volatile = declared in source.shared
            program.add_global(variable, regions)

    def highest(self, stripe: Stripe) -> int:
        if stripe.scalar is METASPRITE:
            return max(self.metasprites - 1, 0)
        return min(stripe.scalar.highest, 255)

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
