"""Names and timings that random programs are unlikely to hit on."""

import pytest
from support.roms import GARDEN, Rom, program
from support.scattering import QUICK


def picture(rom):
    return rom.boot_quickly().run_until().nes.picture


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        pytest.param("tiles", 1, id="copied, and named like the end of `nes_draw_tiles`"),
        pytest.param("page", 20, id="split, and named like the end of `view_page`"),
    ],
)
def test_a_table_may_have_any_name(name, rows):
    values = ", ".join(f"({', '.join(str(row + n) for n in range(16))})" for row in range(rows))
    declarations = f"""const {name}: array[1..{rows}, 1..16] of byte = ({values});
        procedure Left; begin nes.draw_tiles(0, 2, {name}) end;
        procedure Right; begin nes.draw_tiles(16, 4, {name}) end;"""
    near = Rom(program(declarations, "Left; Right"), {"chr": GARDEN["chr"]}, optimize="none")
    far = near.on("uxrom", QUICK._replace(copies_tables=True))
    assert (picture(far) == picture(near)).all()
