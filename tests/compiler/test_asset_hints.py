"""A figure that is named in the wrong way gets a hint that gives the right one."""

import pytest
from support.roms import ROOT, diagnostics, program

ASSETS = {"sprites": {"cursor": ROOT / "assets/firefly.png"}}


@pytest.mark.parametrize(
    ("figure", "hint"),
    [
        ("cursor", "`cursor.all_0`"),
        ("sprites.cursor", "`cursor.all_0`"),
        ("cursor.all", "nes.animate"),
    ],
)
def test_a_figure_needs_a_frame(figure, hint):
    text = program("var Cursors: byte;", f"Cursors := 1; nes.draw({figure}, Cursors, 9)")
    (found,) = diagnostics(text, ASSETS)
    assert hint in found.hint
