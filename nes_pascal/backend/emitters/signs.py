"""Signs. The program reserves RAM for what is under the largest one."""

from nes_pascal.assets.models.screens import COLUMNS, ROWS
from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import sheets
from nes_pascal.ir.model import Operand


def _most_areas(start: Operand, length: Operand, limit: int) -> int:
    lead = start % 2 if isinstance(start, int) else 1
    tiles = lead + length if isinstance(length, int) else limit
    return (min(tiles, limit) + 1) // 2


@emitter(sheets.SHOW_SIGN)
def _show(site: Site) -> None:
    x, y, width, height = site.arguments
    areas = _most_areas(x, width, COLUMNS) * _most_areas(y, height, ROWS)
    site.demands.sign_areas = max(site.demands.sign_areas, areas)
    site.call(site.runtime.routine("nes_hide_sign"), ())
    call_runtime(site)
