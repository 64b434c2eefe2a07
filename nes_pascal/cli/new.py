"""Makes a small playable project. It never replaces a file."""

import os
from argparse import ArgumentParser, Namespace

from nes_pascal.build.files import replace_file
from nes_pascal.build.project import DEFAULT_SCONSTRUCT
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.runtime.files import DATA

ART = ("garden.png", "garden.cmap", "hero.png", "firefly.png")
MANIFEST = """\
[rom.game]
source = "src/game.pas"

[rom.game.screens]              # `screens.garden` in Pascal
garden = { file = "art/garden.png", collision_map = "art/garden.cmap" }

[rom.game.sprites.hero]         # `hero.walk`, and its frames `hero.walk_0` and `hero.walk_1`
file = "art/hero.png"
frame = [16, 16]
box = [3, 2, 10, 13]            # what collides: x, y, width and height within a frame
animations = { stand = [0], walk = [1, 0] }

[rom.game.sprites.firefly]
file = "art/firefly.png"
frame = [8, 8]
duration = 16
animations = { glow = [0, 1] }
"""
TEST = '''\
"""`nes-pascal test` runs these. Each gets a `game` that has just been switched on."""


def test_the_hero_walks_left(game):
    start = game["X"]
    game.run(10, "left")
    assert game["X"] == start - 10


def test_a_caught_firefly_moves_away(game):
    box = game["FireflyBox"]
    game["X"], game["Y"] = box["X"], box["Y"]
    game.run(1)
    assert game["FireflyBox"] != box
'''
IGNORED = "/build/\n__pycache__/\n.sconsign*\n*.nes\n*.mlb\n*.dbg\n*.nl\n"


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="it is created if need be")


def run(options: Namespace, _: ArgumentParser) -> int:
    files = {
        "SConstruct": DEFAULT_SCONSTRUCT.read_bytes(),
        "nes-pascal.toml": MANIFEST.encode(),
        "src/game.pas": (DATA / "games" / "starter.pas").read_bytes(),
        "tests/test_game.py": TEST.encode(),
        **{f"art/{name}": (DATA / "assets" / name).read_bytes() for name in ART},
    }
    for path in (os.path.join(options.folder, name) for name in files):
        if os.path.lexists(path):
            message, hint = "this file is in the way of a new project", "choose another folder"
            raise Failure.of(Code.OUTPUT_CONFLICT, Location(path), message, hint)
    if not os.path.lexists(os.path.join(options.folder, ".gitignore")):
        files[".gitignore"] = IGNORED.encode()
    for name, data in files.items():
        replace_file(os.path.join(options.folder, name), data)
    print(
        f"made {options.folder}; in that folder, run `scons game.nes` or `nes-pascal watch --play`"
    )
    return 0
