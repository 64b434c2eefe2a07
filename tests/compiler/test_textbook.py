"""Programs as a Free Pascal user writes them give its answers, with only their output changed."""

import pytest
from support.paper import written_by_free_pascal, written_by_the_rom
from support.roms import ROOT

PROGRAMS = sorted((ROOT / "tests/data/textbook").glob("*.pas"))


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_it_gives_free_pascals_answer(path, tmp_path):
    source = path.read_text()
    assert written_by_the_rom(source, checks=True) == written_by_free_pascal(source, tmp_path)
