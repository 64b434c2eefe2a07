"""A sheet's cells, coloured text and a sign in the status bar of a world that scrolls."""

import numpy as np
import pytest
from support.roms import Rom
from support.sheets import BLACK, CELLS, arena, put, save, sheet, write

SOURCE = """program P; var Steps: byte;
procedure Update;
begin
    if Steps < 100 then inc(Steps);
    nes.set_camera(2 * Steps, {down} * Steps);
    case Steps of
        10: begin nes.draw_cell(1, 0, pieces.brick); nes.show_sign(0, 0, 8, 2) end;
        30: nes.draw_cell(2, 0, pieces.wall);
        40: begin nes.hide_sign; nes.set_text_color($28); nes.print(10, 0, 'LIVES') end;
    end;
end;
begin
    nes.show_status({rows}); nes.show_world(worlds.park, 0, 0); nes.on_update(Update); nes.run
end."""


@pytest.mark.parametrize(("mapper", "rows", "down"), [("nrom", 4, 0), ("mmc3", 3, 1)])
def test_they_keep_their_colours_and_the_world_keeps_its_own(mapper, rows, down, tmp_path):
    park = np.tile(arena()[32:224], (3, 2))[: 480 if down else 240]
    assets = {
        "worlds": {"park": {"file": save(park, tmp_path / "park.png"), "backdrop": BLACK}},
        "sheets": {"pieces": sheet(tmp_path, screens=["park"])},
    }
    rom = Rom(SOURCE.format(rows=rows, down=down), assets, mapper=mapper)
    expected = park[100 * down :, 200:][:240, :256].copy()
    expected[: 8 * rows] = BLACK
    put(expected, 1, 0, CELLS["brick"])
    put(expected, 2, 0, CELLS["wall"])
    write(expected, 10, 0, "LIVES", 0x28)
    picture = rom.boot_quickly().run(150).nes.picture
    assert (picture == expected)[:, 8:248].all()  # the edges may be hidden, or have the bar's dot
