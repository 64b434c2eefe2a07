"""The stored format is a promise: a save outlives new builds, and never loads as something else."""

from binascii import crc32
from functools import cache
from random import Random

import pytest
from support.figures import frame_names, numbered_figures
from support.roms import GARDEN
from support.saving import BOARDS, Exact, Quick, record, saver

AUDIO = {"sounds": {name: {"notes": "C4"} for name in ("jump", "coin", "door")}}
KINDS = """type Hue = (Red, Green, Blue);
    Item = record Count: byte; Worth: word end;
    Game = record Level: 1..9; Gold: smallint; Won: boolean; Name: string[3]; Tint: nes_color;
        Mood: Hue; Bag: array[1..2] of Item; Cheer: sound; Drift: shortint; Key: char end;"""
GAME = {
    "Level": 4,
    "Gold": -300,
    "Won": True,
    "Name": "Ann",
    "Tint": 0x21,
    "Mood": "Blue",
    "Bag": [{"Count": 1, "Worth": 515}, {"Count": 2, "Worth": 7}],
    "Cheer": 1,
    "Drift": -2,
    "Key": "k",
}
# Recorded from slot 1 in format 1. Never change it: players have saves like it.
RECORDED = bytes.fromhex(
    "010145000bc1c286ff4158d00bcae230da8425b6c04c1b584d6e5528362bc5e0552d6c296297"
    "74354addd1191e94162f6104d4fe0103416e6e21020102030207005d976955fe6b76e0"
)


def stored(board, copy, data):
    """Likewise. The blocks of battery RAM are in falling order, from its very end."""
    if board == "unrom512":
        banks = bytearray(b"".join(b"\xff" * 0x3FFF + bytes([n]) for n in (29, 30)))
        start = (1 - copy // 3) * 0x4000 + copy % 3 * 0x1000
        banks[start : start + 1 + len(data)] = b"\xa5" + data
        return bytes(banks)
    ram, link = bytearray(0x2000), copy
    for block, first in zip(range(255, 1, -1), range(0, len(data), 31), strict=False):
        ram[link], link = block, 32 * block + 31
        ram[32 * block : link] = data[first : first + 31].ljust(31)
    return bytes(ram)


@cache
def game_rom(board):
    return saver("Game", KINDS, "nes.play_sound(sounds.coin)", AUDIO, mapper=board)


@pytest.mark.parametrize("board", BOARDS)
def test_a_recorded_save_of_format_1_loads(board):
    for copy in (2, 3):
        assert Quick(game_rom(board), stored(board, copy, RECORDED)).load(1) == GAME


def test_what_is_written_is_what_the_manual_says():
    assert (
        record(
            1,
            (".0:byte", ".level", [4]),
            (".1:smallint", ".gold", [0xD4, 0xFE]),
            (".2:boolean", ".won", [1]),
            (".3:string[3]", ".name", b"\3Ann"),
            (".4:nes_color", ".tint", [0x21]),
            (".5:enumeration", ".mood", [2]),
            (".6[1..2].0:byte", ".bag.count", [1, 2]),
            (".6[1..2].1:word", ".bag.worth", [3, 2, 7, 0]),
            (".7:sound", ".cheer", crc32(b"coin").to_bytes(4, "little")),
            (".8:shortint", ".drift", [0xFE]),
            (".9:char", ".key", b"k"),
        )
        == RECORDED
    )
    flash = Exact(game_rom("unrom512")).save(1, GAME).kept
    assert flash[-0x8000:] == stored("unrom512", 2, RECORDED)
    ram, data = Quick(game_rom("mmc1"), bytes(0x2000)).save(1, GAME).kept, b""
    block = ram[2]
    while block:
        data, block = data + ram[32 * block :][:31], ram[32 * block + 31]
    assert data.startswith(RECORDED)


@pytest.mark.parametrize("board", ["mmc1", "unrom512"])
def test_damage_another_slot_and_another_format_are_refused(board, request):
    places = range(0, len(RECORDED), 1 if request.config.getoption("--exhaustive") else 13)
    bad = [RECORDED[:n] + bytes([RECORDED[n] ^ 1 << n % 8]) + RECORDED[n + 1 :] for n in places]
    level = ".0:byte", ".level", [4]
    for data in (*bad, record(0, level), record(1, level, version=2)):
        assert Quick(game_rom(board), stored(board, 2, data)).load(1) is None
    assert Quick(game_rom(board), stored(board, 2, record(1, level))).load(1)["Level"] == 4


def test_loaded_values_stay_in_their_ranges():
    rom = saver(
        "R", "type R = record B: boolean; C: nes_color; S: array[0..1] of string[1]; F: frame end;"
    )
    wild = record(
        0,
        (".0:boolean", ".b", [0xFF]),
        (".1:nes_color", ".c", [0xFF]),
        (".2[0..1]:string[1]", ".s", b"\1a\xffb"),
        (".3:frame", ".f", b"gone"),
    )
    game = Quick(rom, stored("mmc1", 0, wild))
    assert game.load(0) == {"B": True, "C": 0x3F, "S": ["a", "b"], "F": 0}
    assert (game.memory[game.address("V.B")], game.memory[game.address("V.S[1]")]) == (1, 1)


FIELDS = (
    "X, Y: byte; Inner: record A: word end; List: array[1..2] of record N: byte end; S: string[2]"
)
VALUE = {"X": 1, "Y": 2, "Inner": {"A": 300}, "List": [{"N": 4}, {"N": 5}], "S": "ab"}


@cache
def old_save():
    return Quick(saver(f"record {FIELDS} end")).save(0, VALUE).kept


def loaded_as(*edits):
    fields = FIELDS
    for old, new in edits:
        assert old in fields
        fields = fields.replace(old, new)
    rom = saver(f"record {fields} end", setup="fillchar(V, sizeof(V), 1)")
    return Quick(rom, old_save()).load(0)


def test_fields_at_the_end_of_any_record_load_as_zero():
    found = loaded_as(
        ("A: word", "A: word; B: string[1]"),
        ("N: byte", "N: byte; M: word"),
        ("S: string[2]", "S: string[2]; More: record T: array[0..1] of boolean; U: song end"),
    )
    assert found == VALUE | {
        "Inner": {"A": 300, "B": ""},
        "List": [{"N": 4, "M": 0}, {"N": 5, "M": 0}],
        "More": {"T": [False, False], "U": 0},
    }


def test_a_field_may_be_renamed():
    found = loaded_as(("X, Y", "Left, y"), ("Inner", "Core"))
    assert list(found.values()) == list(VALUE.values())


@pytest.mark.parametrize(
    "edit",
    [
        ("X, Y", "Y, X"),
        ("X, Y", "X, Z, Y"),
        ("N: byte", "M, N: byte"),
        ("X, Y: byte", "X: byte; Y: shortint"),
        ("1..2", "1..3"),
        ("string[2]", "string[3]"),
        ("; S: string[2]", ""),
    ],
    ids=lambda edit: edit[1],
)
def test_another_layout_is_refused(edit):
    assert loaded_as(edit) is None


def test_handles_go_by_name():
    assets = AUDIO | GARDEN
    kind = "record Cheer, Gone: sound; Look: frame; Who: metasprite; Spark, Fixed: sprite end"
    known = "var Other, Hero: metasprite; Dust, Spark: sprite; IsRight: boolean;"
    create = "Hero := nes.metasprite_create(hero.walk_1); Spark := nes.sprite_create();"
    before = f"""{create} with V do begin Cheer := sounds.coin; Gone := sounds.door;
        Look := hero.walk_1; Who := Hero; Fixed := 40 end; V.Spark := Spark; nes.save(0, V)"""
    after = f"""nes.play_sound(sounds.jump); Other := nes.metasprite_create(hero.walk_0);
        Dust := nes.sprite_create(); {create}
        IsRight := nes.load(0, V) and (V.Cheer = sounds.coin) and (V.Look = hero.walk_1)
            and (V.Who = Hero) and (V.Spark = Spark)"""
    first = Quick(saver(kind, known, before, assets))
    game = Quick(saver(kind, known, after, assets), first.kept)
    assert game["IsRight"]
    assert game["V"] == {"Cheer": 2, "Gone": 0, "Look": 2, "Who": 1, "Spark": 1, "Fixed": 40}


def fields(count):
    return f"record {', '.join(f'F{n}' for n in range(count))}: byte end"


def test_saves_outlive_a_series_of_builds(request):
    """The record grows, slots come and go, and variables fill whatever cartridge RAM is left."""
    chance, held, count = Random(1), {}, 3
    kept = chance.randbytes(0x2000)
    for build in range(40 if request.config.getoption("--exhaustive") else 6):
        slots, count = (16, 2, 9, 3, 1, 5)[build % 6], min(count + chance.randrange(25), 80)
        room = 0x2000 - 32 * (2 + (slots + 1) * -(-(5 * count + 7) // 31))
        rom = saver(
            fields(count),
            f"var Filler: array[1..{room}] of byte;",
            "fillchar(Filler, sizeof(Filler), 2)",
            mapper=("mmc1", "mmc3")[build % 2],
            save_slots=slots,
        )
        assert rom.layout.usage.cartridge_ram == 0x2000 or room < 1500
        game, zeros = Quick(rom, kept), {f"F{n}": 0 for n in range(count)}
        held = {slot: zeros | value for slot, value in held.items() if slot < slots}
        assert {slot: game.load(slot) for slot in held} == held
        for slot in [*range(slots)][::-1] + [chance.randrange(slots) for _ in range(3)]:
            held[slot] = {name: chance.randrange(256) for name in zeros}
            game.save(slot, held[slot])
        kept = game.kept


def test_a_build_with_fewer_slots_leaves_the_others_until_it_needs_their_room():
    many, few = (saver("word", save_slots=slots) for slots in (6, 1))
    game = Quick(many)
    for slot in range(6):
        game.save(slot, slot)
    game = Quick(many, Quick(few, game.kept).kept)
    assert [game.load(slot) for slot in range(6)] == [*range(6)]


def test_flash_slots_stay_where_they_are():
    game = Exact(saver("word", mapper="unrom512", save_slots=16))
    kept = game.save(15, 15).save(15, 1500).save(1, 1).save(1, 100).kept
    assert game.load(15) == 1500
    assert kept[0x3FFF::0x4000] == bytes(range(20, 31))
    assert Quick(saver("word", mapper="unrom512", save_slots=2), kept[-0x8000:]).load(1) == 100


def test_a_frame_loads_whether_it_has_one_byte_or_two():
    assets, kept = numbered_figures(2, 200), None
    check = "Found := nes.load(0, V) and (V = f0.a150_0); V := f0.a150_0; nes.save(0, V)"
    for count in (2, 400, 2):
        table = f"const Frames: array[1..{count}] of frame = ({frame_names(0, count)});"
        game = Quick(saver("frame", table, check, assets), kept)
        assert game["Found"] == (kept is not None)
        kept = game.kept
