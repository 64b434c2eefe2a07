"""The WAV and NSF files that `preview` writes."""

import wave

import numpy as np
import pytest
from msgspec.structs import replace
from py65.devices.mpu6502 import MPU
from support.audio import KIT, Apu, module, saved
from support.recordings import sine, wav
from support.roms import convert
from support.tracker import Song

from nes_pascal.build import steps
from nes_pascal.diagnostics import Failure
from nes_pascal.listening.files import write_all

TUNES = [
    module(["A-3 00 . V02", "--- .. . ... : : A-3 00 . ..."], speed=20),
    module(["C-4 00 . 037 : : : 9-# 00 . ... : D-3 00 . ..."], KIT, speed=9, tempo=131),
]


def assets_of(folder, tunes=TUNES, **sounds):
    entries = [("music", f"m{n}", saved(folder, text, f"{n}.txt")) for n, text in enumerate(tunes)]
    entries += [("sounds", *each) for each in sounds.items()]
    return steps.loaded([(entry[0], convert(*entry)[0]) for entry in entries])


def heard(path):
    with wave.open(str(path)) as file:
        assert file.getparams()[:3] == (1, 2, 44100)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(float)


def hertz(sound):
    return abs(np.fft.rfft(sound * np.hanning(len(sound)), 1 << 18)).argmax() * 44100 / (1 << 18)


def test_each_file_has_its_pitches_and_its_length(tmp_path):
    recording = saved(tmp_path, wav(sine(300, 0.2)), "a.wav")
    rise = saved(tmp_path, module(["A-3 00 . H13 V02 C00"], speed=20))
    noise = {"notes": "12:12", "channel": "noise"}
    assets = assets_of(tmp_path, TUNES[:1], drum=recording, rise=rise, hiss=noise)
    assert len(list(write_all(assets, str(tmp_path)))) == 5
    song = heard(tmp_path / "music/m0.wav")
    assert len(song) == pytest.approx(40 * 44100 / 60.1, abs=20)
    assert [hertz(song[:14000]), hertz(song[15000:])] == pytest.approx([440, 220], rel=0.003)
    drum, rise, hiss = (heard(tmp_path / f"sounds/{name}.wav") for name in assets.sounds)
    assert hertz(drum[:8000]) == pytest.approx(300, rel=0.01)
    assert 440 < hertz(rise[:2000]) < hertz(rise[6000:8000]) / 2
    assert hiss[:4000].std() > 500 > 10 * hiss[-1000:].std()


def test_a_song_that_is_too_large_holds_up_no_other(tmp_path):
    assets = assets_of(tmp_path)
    song = assets.music["m0"]
    assets.music["m0"] = replace(song, blocks=[*song.blocks, (0,) * 30_000])
    with pytest.raises(Failure, match=r"`m0` takes 30\d+ bytes"):
        list(write_all(assets, str(tmp_path)))
    assert [path.name for path in tmp_path.glob("music/*")] == ["m1.wav"]
    assert (tmp_path / "music.nsf").exists()


class Player:
    """As the NSF format describes one."""

    def __init__(self, data, song):
        self.pages, self.banks = data[128:], list(data[0x70:0x78])
        self.ram, self.apu, self.cpu = bytearray(0x2000), Apu(), MPU(memory=self, pc=0)
        _, start, self.play = np.frombuffer(data[8:14], "<u2").tolist()
        self.cpu.a = song
        self.call(start)

    def __getitem__(self, address):
        if address < 0x8000:
            return self.ram[address]
        return self.pages[self.banks[(address >> 12) - 8] << 12 | address & 0xFFF]

    def __setitem__(self, address, value):
        if address >= 0x5FF8:
            self.banks[address - 0x5FF8] = value
        elif address >= 0x4000:
            self.apu.write(address - 0x4000, value)
        else:
            self.ram[address] = value

    def call(self, address):
        self.cpu.stPushWord(0x0FFF)
        self.cpu.pc = address
        while self.cpu.pc != 0x1000:
            self.cpu.step()
        return self.apu.heard()


def test_the_nsf_plays_each_song(tmp_path):
    data = (tmp_path / next(write_all(assets_of(tmp_path), str(tmp_path)))).read_bytes()
    assert data[:8] == b"NESM\x1a\1\2\1"
    for number, text in enumerate(TUNES):
        player = Player(data, number)
        assert [player.call(player.play) for _ in range(30)] == Song(text).heard(30)
    assert player[0xC000 + 64 * player.apu.registers[0x12]] == int(KIT.split("DPCM : ")[2][:2], 16)


def test_the_command_writes_only_what_has_changed_and_removes_what_has_gone(project):
    project.write("a.pas", "oops")
    folder = project / "build/a/sounds"

    def preview(**notes):
        sounds = "".join(f'sounds.{name}.notes = "{each}"\n' for name, each in notes.items())
        project.write("nes-pascal.toml", f'[rom.a]\nsource = "a.pas"\n{sounds}')
        assert "wrote build/a/sounds/same.wav" in project.command("preview", status=1).out
        return {path.stem: path.stat().st_mtime_ns for path in folder.iterdir()}

    before = preview(same="C4", edited="C4", gone="C4")
    (folder / "mine.wav").write_bytes(wav(sine(300, 0.1)))
    after = preview(same="C4", edited="A4")
    assert after.keys() == {"same", "edited", "mine"} and after["same"] == before["same"]
    assert hertz(heard(folder / "edited.wav")) == pytest.approx(440, rel=0.01)
