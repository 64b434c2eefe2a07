"""A song's samples stop a build only if the manifest has asked for them."""

import json
import random

import pytest
from support.audio import KIT, Listener, module, sample_lines, saved
from support.banked_audio import long_module
from support.roms import Rom, convert, program

from nes_pascal.build import steps
from nes_pascal.diagnostics import Failure

PLAY = "nes.play_music(music.a); nes.play_music(music.b); nes.play_sound(sounds.s)"


def tune(seed, samples):
    chance = random.Random(seed)
    kit = [line for n in range(samples) for line in sample_lines(n, chance.randbytes(4000))]
    kit += [f"KEYDPCM 0 {n} 0 {n} 15 0 0 -1" for n in range(samples)]
    return module(
        [f"C-{n + 3} 00 . ... : : : : C-{n} 00 . ..." for n in range(samples)], "\n".join(kit)
    )


def assets(folder, samples, **options):
    """Each option is the `samples` of that song or sound."""
    entries = {
        name: {"file": saved(folder, tune(name, count), f"{name}.txt"), "loop": name != "s"}
        | ({"samples": options[name]} if name in options else {})
        for name, count in zip("abs", samples, strict=True)
    }
    return {"sounds": {"s": entries.pop("s")}, "music": entries}


@pytest.mark.parametrize(
    ("samples", "mapper", "table", "cause"),
    [
        ((2, 2, 1), "auto", 1, "more than 16320 bytes of samples"),
        ((2, 1, 1), "uxrom", 1, "the fixed bank of `uxrom`"),
        ((1, 1, 1), "nrom", 22_000, "the board `nrom` has 32768"),
    ],
)
def test_a_rom_without_room_is_the_one_without_samples(samples, mapper, table, cause, tmp_path):
    data = {"data": {"table": saved(tmp_path, random.Random(1).randbytes(table), "table.bin")}}
    text = program("var B: byte;", f"{PLAY}; B := data.table[nes.random_byte]")

    def rom(**options):
        return Rom(text, assets(tmp_path, samples, **options) | data, mapper=mapper)

    spared, bare = rom(), rom(a=False, b=False, s=False)
    (warning,) = spared.warnings
    assert spared.image == bare.image and not bare.warnings
    assert warning.code == "W1011" and "`a`, `b`, `s`" in warning.message
    assert cause in warning.message and "samples = false" in warning.hint
    with pytest.raises(Failure, match=cause):
        rom(a=True, b=True, s=True)


def test_those_that_were_asked_for_stay(tmp_path):
    spared = Rom(program("", PLAY), assets(tmp_path, (2, 2, 1), b=True))
    assert "of `a`, `s` are" in spared.warnings[0].message
    listener = Listener(spared.image)
    listener.frames(3)
    assert listener.apu.registers[0x15] == 0x1F


def test_a_song_that_plays_them_in_too_many_ways(tmp_path):
    rows = [f"C-3 00 . ... : : : : C-3 00 . Z{n:02X}" for n in range(128)]
    path = saved(tmp_path, module(rows, KIT))
    (warning,) = steps.warnings_in(convert("music", "a", path)[0])
    assert warning.code == "W1011" and "in 128 ways" in warning.message
    with pytest.raises(Failure, match="in 128 ways"):
        convert("music", "a", {"file": path, "samples": True})


def test_the_commands_agree_and_a_shorter_song_brings_them_back(project):
    project.write("a.pas", program("", "nes.play_music(music.a); nes.play_music(music.b)"))
    project.write(
        "nes-pascal.toml", '[rom.a]\nsource = "a.pas"\nmusic = { a = "a.txt", b = "b.txt" }'
    )
    project.write("a.txt", tune(1, 3))
    project.write("b.txt", tune(2, 2))
    assert "W1011" in project.command("check").err
    assert "W1011" in project.scons().err
    report = project.command("report", "--format=json").out
    assert all(each["bytes"] < 500 for each in json.loads(report)["assets"])
    project.write("b.txt", tune(2, 1))
    assert "W1011" not in project.scons().err
    assert random.Random(2).randbytes(4000) in (project / "a.nes").read_bytes()


def test_speed_is_given_up_before_they_are(tmp_path):
    songs = {"a": saved(tmp_path, tune(1, 3)), "b": saved(tmp_path, long_module(1, 6), "b.txt")}
    text = program(
        "var B: byte;", "nes.play_music(music.a); nes.play_music(music.b); B := data.t[B]"
    )
    data = {"t": saved(tmp_path, bytes(33_000), "t.bin")}
    rom = Rom(text, {"music": songs, "data": data}, mapper="uxrom")
    assert rom.layout.cartridge.is_cramped and not rom.warnings
    assert random.Random(1).randbytes(4000) in rom.image
