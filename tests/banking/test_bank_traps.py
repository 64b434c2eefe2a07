"""Names and timings that random programs are unlikely to hit on."""

import pytest
from support.roms import GARDEN, Rom, program
from support.saving import Exact, saver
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


def test_a_pointer_to_a_short_table_serves_every_part_of_a_divided_routine():
    """Each part's bank would otherwise get a copy of the table, at an address of its own."""
    values = ", ".join(str(n * 7 & 255) for n in range(100))
    filler = "\n".join(f"X[{n}] := X[{n + 1}] + Sum;" for n in range(150))
    declarations = f"""const T: array[0..99] of byte = ({values});
        var Sum, N: byte; X: array[0..199] of byte;
        procedure Add(Row: byte); var I, R: byte; begin R := (Row and 3) * 16;
        for I := 0 to 11 do begin
            Sum := (Sum + T[R + I]) xor T[R + (I xor 5)]; {filler} Sum := Sum - T[R + I shr 1]
        end end;"""
    near = Rom(program(declarations, "", "for N := 0 to 3 do Add(N); Add(N)"), {})
    far = near.on("uxrom", QUICK._replace(copies_tables=True, routine=0.03))
    assert "(pointer_1),y" in near.assembly
    assert far.boot().run_until().bytes("X") == near.boot().run_until().bytes("X")


def test_a_last_nmi_does_not_leave_the_nmi_on_while_flash_is_written():
    """One that is raised during the store that turns it off still runs, just after that store."""
    game = Exact(saver("byte", "", "nes.set_scroll(1, 1)", mapper="unrom512"))
    console = game.memory
    game["V"], game["Order"] = 7, 1
    game.step_until(lambda: console.is_nmi_on)
    game.step_until(lambda: not console.is_nmi_on)
    console.cpu.nmi()
    game.run_until("Order", 0)
    assert game.load(0) == 7
