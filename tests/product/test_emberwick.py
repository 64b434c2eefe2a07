"""Plays the adventure. `--exhaustive` plays all of it, in both languages and both emulators."""

import shutil
from functools import cache

import pytest
from emberwick_player import CHAPTERS, PROJECT, Player, things
from support.nestopia_game import NestopiaGame
from support.roms import SCRATCH

from nes_pascal.testing import Game, build

EMULATORS = {"cynes": Game, "nestopia": NestopiaGame}
LAST_WORDS = {"emberwick": "my cheese knife back.", "emberwick_es": "del queso."}
SLOT = 1


@cache
def project():
    folder = SCRATCH / "emberwick"
    shutil.copytree(PROJECT, folder, ignore=shutil.ignore_patterns("build", ".sconsign*", "*.nes"))
    with (folder / "nes-pascal.toml").open("a", encoding="utf-8") as manifest:
        manifest.write('\n[rom.checked]\nextend = "emberwick"\nchecks = true\n')
    return folder


@cache
def rom(name):
    return build(name, project())


def cut_the_power(player):
    """She has just saved, so she comes back with all that she had."""
    game = player.game
    saved = game["Quest"]
    assert game.power_cycle()["Quest.MaxHealth"] == 0
    player.open_log(SLOT)
    assert game["Quest"] == saved
    assert (game["Here"], game["HeroX"]) == (saved["Refuge"], saved["RefugeX"])


def play(name, emulator, chapters):
    player = Player(EMULATORS[emulator](rom(name), ram_seed=len(name + emulator)))
    player.open_log(SLOT)
    for chapter in chapters:
        chapter(player)
        if chapter in (CHAPTERS[0], CHAPTERS[2]):
            cut_the_power(player)
    return player


@cache
def armed():
    player = play("emberwick", "nestopia", CHAPTERS[:1])
    return player, player.game.console.save()


@pytest.fixture
def player():
    """She has the cutlass, and stands by the town's lamp."""
    played, state = armed()
    played.game.console.load(state)
    return Player(played.game)


def test_the_opening_and_a_power_cut():
    player, _ = armed()
    assert "Awake at last!" in " ".join(player.heard) and not player.late


def test_it_starts_in_spanish_too():
    player = Player(Game(rom("emberwick_es"), ram_seed=1))
    player.show_logs()
    assert player.game.dialogue.text.endswith("¿Cuál es el tuyo?")


@pytest.mark.parametrize("emulator", EMULATORS)
@pytest.mark.parametrize("name", LAST_WORDS)
def test_a_player_gets_to_the_end_with_no_late_frame(name, emulator, exhaustive):
    if not exhaustive:
        pytest.skip("it takes minutes")
    player = play(name, emulator, CHAPTERS)
    print(f"{player.frames} frames, {player.exploring_frames} exploring, {player.defeats} defeats")
    assert player.game["Phase"] == "TheEnd" and player.game["Quest.MaxHealth"] == 24
    heard = " ".join(player.heard)
    assert heard.endswith(LAST_WORDS[name]) and "\ufffd" not in heard
    assert not player.late


def test_no_check_fails_on_the_way(exhaustive):
    if not exhaustive:
        pytest.skip("it takes minutes")
    assert play("checked", "nestopia", CHAPTERS).game["Phase"] == "TheEnd"


def test_a_tonic_is_bought_and_drunk_from_the_bag(player):
    game = player.game
    game["Quest.Coins"] = 25
    player.talk_to("Tobin", 1, 0)  # the pickaxe, and then a tonic
    assert (game["Quest.Coins"], player.has("Pick"), player.has("Tonic")) == (5, 0, 1)
    game["Quest.Health"] = 1
    player.drink()
    assert (game["Quest.Health"], player.has("Tonic")) == (6, 0)


def test_a_defeat_brings_her_back_to_the_last_lamp(player):
    game, lamp = player.game, player.cell
    player.hold("down", frames=40)
    game["Quest.Health"] = 0
    player.hold(frames=2)
    player.listen()
    assert (player.cell, game["Quest.Health"]) == (lamp, 6)


def test_the_logs_are_apart_and_one_can_be_erased(player):
    game = player.game.power_cycle()
    player.show_logs()
    assert game.dialogue.menu[:3] == ["A blank log", "WREN, embers: 0", "A blank log"]
    player.listen(3, SLOT, 1, until=lambda: len(player.heard) == 3)
    game.run(60).power_cycle()
    player.show_logs()
    assert game.dialogue.menu[:3] == ["A blank log"] * 3


def test_each_door_has_a_partner_and_no_flag_is_used_twice():
    links = [door.fields["Link"] for door in things("Door")]
    assert all(links.count(link) == 2 for link in links)
    kinds = ("Chest", "Lock", "Lever", "Brazier", "Boss")
    flags = [each.fields["Flag"] for kind in kinds for each in things(kind)]
    assert len(set(flags)) == len(flags) and 0 < min(flags) < max(flags) < 128


def test_it_is_a_large_game():
    assert rom("emberwick")._layout.usage.rom > 128 * 1024
