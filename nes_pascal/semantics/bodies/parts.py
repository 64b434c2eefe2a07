"""The parts that check an expression, for the checks that need several of them."""

from typing import NamedTuple

from nes_pascal.semantics.bodies.asset_names import AssetNames
from nes_pascal.semantics.bodies.conversions import Conversions
from nes_pascal.semantics.bodies.operators import Operators
from nes_pascal.semantics.bodies.references import References
from nes_pascal.semantics.bodies.routine_calls import RoutineCalls
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.operands import Operands


class Parts(NamedTuple):
    context: Context
    convert: Conversions
    operators: Operators
    operands: Operands
    assets: AssetNames
    references: References
    routine_calls: RoutineCalls
