"""The projects that `nes-pascal new` can make. The wheel includes the files that they name."""

from typing import NamedTuple


class Template(NamedTuple):
    source: str  # in games/
    art: tuple[str, ...]  # in assets/
    manifest: str
    test: str
    texts: tuple[str, ...] = ()  # in assets/


NEW_SAVE_ID = "<a new save ID>"  # in a manifest; no two projects may have the same

_GARDEN_MANIFEST = """\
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
_GARDEN_TEST = '''\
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
_PLATFORMER_MANIFEST = """\
[rom.game]
source = "src/game.pas"
mapper = "mmc3"                 # the cartridge on which a status bar costs least
sprite_size = "8x16"

[rom.game.worlds]               # `worlds.meadow` in Pascal; its classes are `worlds.coin` and so on
meadow = "art/meadow.tmx"

[rom.game.sprites.fox]          # `fox.stand`, `fox.run` and so on
file = "art/fox.png"
frame = [24, 32]
anchor = [16, 26]               # the feet, within a frame
animations = { stand = [0], run = [2, 3, 4, 5], jump = [6], climb = [9] }
duration = 6

[rom.game.sprites.pest]         # the picture has more creatures than this one
file = "art/pests.png"
frame = [16, 16]
anchor = [8, 15]
animations = { crawl = [0, 1] }

[rom.game.sounds]
jump = { notes = "D4..A4:4 A4..G5:7", duty = 1 }
coin = { notes = "G6:2 D6:2 G6:2 B6:10", priority = 1 }
stomp = { notes = "G5..G3:5 D4..D6:6", priority = 1 }
"""
_PLATFORMER_TEST = '''\
"""`nes-pascal test` runs these. Each gets a `game` that has just been switched on."""


def test_the_hero_jumps_and_lands(game):
    ground = game.run(5)["Hero.Y"]
    assert game.run(20, "a")["Hero.Y"] < ground - 48
    assert game.run(40)["Hero.Y"] == ground


def test_the_camera_follows_the_hero(game):
    game.run(80, "right")
    assert game.camera[0] > 0
'''
_ADVENTURE_MANIFEST = f"""\
[rom.game]
source = "src/game.pas"
sprite_size = "8x16"
texts.story = "text/english.txt"    # `story.welcome` in Pascal, and so on

[rom.game.worlds]                   # `worlds.village`; its entities are `worlds.chest` and so on
village = {{ file = "art/village.ldtk", level = "Village" }}
shop = {{ file = "art/village.ldtk", level = "Shop" }}

[rom.game.sprites.heroine]
file = "art/heroine.png"
frame = [16, 16]
duration = 6
animations = {{ south = [0, 1, 0, 2], north = [3, 4, 3, 5], side = [6, 7] }}

[rom.game.sprites.folk]
file = "art/folk.png"
frame = [16, 16]
duration = 32
animations = {{ fisher = [0, 1], merchant = [2, 3] }}

[rom.game.sounds]
coin = {{ notes = "A6:3 E7:9" }}
fanfare = {{ notes = "D5:6 F#5:6 A5:6 D6:24" }}

[rom.spanish]                       # the same game with other words
extend = "game"
texts.story = "text/spanish.txt"

# A browser keeps saved games under this ID, which is yours alone. Never change it after a release.
[export.game]
save_id = "{NEW_SAVE_ID}"

[export.spanish]
save_id = "{NEW_SAVE_ID}"
"""
_ADVENTURE_TEST = '''\
"""`nes-pascal test` runs these. Each gets a `game` that has just been switched on."""


def use(game, kind):
    """Puts the heroine below the first thing of that kind, and has her walk up and press A."""
    x, y = game.objects(kind)[0]
    game["Quest.X"], game["Quest.Y"] = x + 8, y + 36
    game.run(60).run(12, "up").run(1, "a")


def test_the_fisher_gets_his_rope(game):
    game.read_on()
    use(game, "chest")
    assert game.read_on() == ["You find 50 coins!"]
    use(game, "door")
    assert game.run(90, "up").world == "shop"
    game.run(1, "a").choose("Rope 20").read_on()
    game.run_until(lambda: game.world == "village", "down")
    use(game, "fisher")
    assert "THE END" in game.read_on()[-1]


def test_a_saved_game_comes_back(game):
    game.read_on()
    game["Quest.Coins"] = 7
    use(game, "lamp")
    game.choose("Yes").read_on()
    assert game.power_cycle()["Quest.Coins"] == 7


def test_it_speaks_spanish(start_game):
    assert start_game("spanish").read_on()[0].startswith("Camina")
'''
TEMPLATES = {
    "garden": Template(
        "starter.pas",
        ("garden.png", "garden.cmap", "hero.png", "firefly.png"),
        _GARDEN_MANIFEST,
        _GARDEN_TEST,
    ),
    "platformer": Template(
        "platformer.pas",
        tuple(
            f"russet/{name}"
            for name in ("meadow.tmx", "meadow.tsx", "meadow.png", "fox.png", "pests.png")
        ),
        _PLATFORMER_MANIFEST,
        _PLATFORMER_TEST,
    ),
    "adventure": Template(
        "adventure.pas",
        tuple(
            f"village/{name}"
            for name in ("village.ldtk", "town.png", "indoors.png", "heroine.png", "folk.png")
        ),
        _ADVENTURE_MANIFEST,
        _ADVENTURE_TEST,
        ("village/english.txt", "village/spanish.txt"),
    ),
}
