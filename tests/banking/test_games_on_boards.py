"""The games and the kernels do the same work on every board, in nearly the same time.

`--exhaustive` also links each as if it were too large for 32 KiB, and `-s` prints the ratios.
"""

import random
from functools import cache

import pytest
from players import PLAYERS
from support.probe import Console
from support.roms import ROOT
from support.scattering import BIG_BOARDS

from nes_pascal.banking.policy import GENEROUS
from nes_pascal.build.manifest import read_manifest
from nes_pascal.build.one_file import make_rom, translate
from nes_pascal.build.settings import RomSettings

GAMES = read_manifest("nes-pascal.toml", str(ROOT / "nes-pascal.toml")).roms
KERNELS = sorted((ROOT / "benchmarks/kernels").glob("*.pas"))
START = 0x08
MOST = {False: 1.03, True: 1.05}  # by whether it switches; loops that cross pages cost up to 4%


def compare(settings, measure, is_exhaustive):
    """`measure` gives a ROM's cycles, and what they led to."""
    translation, found = translate(settings, ""), {}
    cycles, outcome = measure(*make_rom(translation, settings._replace(mapper="nrom")))
    for mapper in BIG_BOARDS:
        for switches in (False, True) if is_exhaustive else (False,):
            policy = GENEROUS._replace(always_switches=switches)
            own = measure(*make_rom(translation, settings._replace(mapper=mapper), policy))
            assert own[1] == outcome, mapper
            found[mapper, switches] = round(own[0] / cycles, 3)
    print(settings.source, found)
    assert all(ratio <= MOST[switches] for (_, switches), ratio in found.items())


@cache
def buttons(frame):
    return START if frame == 3 else random.Random(frame // 16).randrange(256) & 0xF3, 0


@pytest.mark.parametrize("name", PLAYERS)
def test_a_game(name, request):
    """The frames of play count, and not those in which a screen loads."""
    is_exhaustive = request.config.getoption("--exhaustive")
    count = 1200 if is_exhaustive else 150

    def played(image, layout):
        frames = Console(image, overclock=40).run(count, buttons)
        shown = [each for each in frames if each.picture["@background"] != "off"][80:]
        score = next(each.start for each in layout.variables if each.name.endswith("Score"))
        sprites = [
            [part.split(",")[:2] for part in each.picture["@sprites"].split("/")] for each in shown
        ]
        usual = sorted(each.main_cycles + each.nmi_cycles for each in shown)[
            : len(shown) * 49 // 50
        ]
        return sum(usual), (sprites, frames[-1].ram[score])

    compare(GAMES[name].relative_to(str(ROOT)), played, is_exhaustive)


def test_the_kernels(request):
    def computed(image, _):
        console = Console(image, seed=7, overclock=100)
        console.run(0, buttons)
        return console.kernel_end - console.kernel_start, console.output

    is_exhaustive = request.config.getoption("--exhaustive")
    for path in KERNELS if is_exhaustive else KERNELS[:1]:
        compare(RomSettings(source=str(path)), computed, is_exhaustive)
