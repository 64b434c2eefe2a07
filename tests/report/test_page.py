"""The report's page, in a real browser."""

import browser as browsers
from support.big_games import write_big_game
from support.projects import source

from nes_pascal.cli import main

NAME = "AVeryLongNameForAVariableThatHasNoPlaceToBreak"
CALLS = f"""nes.print(1, 1, 'A'); nes.set_scroll(1, 1); nes.set_sprite_zero(9, 9, 1, 0);
{NAME}[Value] := nes.get_tile(1, 1);"""
# Any text that is not wholly inside its cell and the window.
CUT_OFF = """() => [...document.querySelectorAll(
  "th, td, .budget, p, .banks small, .banks b, .key li"
)].filter((cell) => {
  const range = document.createRange();
  range.selectNodeContents(cell.querySelector("summary") ?? cell);
  const text = range.getBoundingClientRect();
  const boxes = [cell, cell.closest("section") ?? cell, document.documentElement];
  const isOutside = (box) => text.left < box.left - 1 || text.right > box.right + 1;
  return !text.width || boxes.some((each) => isOutside(each.getBoundingClientRect()));
}).map((cell) => cell.textContent)"""


def test_nothing_is_cut_off_at_any_width(project, monkeypatch):
    monkeypatch.chdir(project.root)
    (project / "SConstruct").unlink()
    path = "source_files/of_the_game/with_a_rather_long_name.pas"
    project.write("nes-pascal.toml", f'[rom.a]\nsource = "{path}"\n')
    for name, size, status in (("fits", 170, 0), ("overflows", 17_000, 1)):
        array = f"byte; {NAME}: array[1..{size}] of byte;"
        project.write(path, source("nes.random_byte()", CALLS).replace("byte;", array))
        assert main(["report", "-o", f"{name}.html"]) == status
    array, statement = f"{NAME}: array[0..2999] of byte;", f"inc({NAME}[Ticks * word(9)]);"
    write_big_game(project, 9, size=32_000, declarations=array, statement=statement)
    assert main(["report", "-o", "banked.html"]) == 0
    with browsers.chromium() as browser:
        page = browser.new_page()
        for name, heading in (
            ("fits", "Asked for at"),
            ("overflows", "Users of RAM"),
            ("banked", "Far calls and reads"),
        ):
            page.goto((project / f"{name}.html").as_uri())
            for width in (320, 390, 600, 640, 900, 1280):
                page.set_viewport_size({"width": width, "height": 800})
                assert page.evaluate(CUT_OFF) == [], (name, width)
                assert page.get_by_text(heading, exact=True).is_visible()
