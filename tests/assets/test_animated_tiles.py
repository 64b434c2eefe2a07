"""A screen with `animated = true` plays as it was drawn, within the vblank."""

import io
import json
from bisect import bisect_right
from itertools import accumulate
from random import Random

import numpy
import pytest
from PIL import Image
from support import aseprite
from support.art import in_rgb
from support.converting import converted, refusal, warnings
from support.probe import Console
from support.roms import ROOT, Rom, program

from nes_pascal.assets import preview
from nes_pascal.assets.models.colors import TABLES
from nes_pascal.build import steps
from nes_pascal.diagnostics import Failure, render
from nes_pascal.runtime.features import read_features

RGB = numpy.array(TABLES["fceux"], "uint8")[[0x0F, 0x01, 0x21, 0x30]]
SHOW = program("", "nes.show_screen(screens.s)")


def noise(seed, width=16, height=16, values=4):
    return RGB[numpy.random.default_rng(seed).integers(values, size=(height, width))]


def milliseconds(ticks):
    return round(ticks / 0.06)


def frame_at(time, ticks):
    return bisect_right(list(accumulate(ticks)), time % sum(ticks))


def film(count, width=16, height=16, seed=0):
    """Only the first frame's patch lacks white."""
    frames = [numpy.tile(noise(seed, values=3), (15, 16, 1)) for _ in range(count)]
    for n, frame in enumerate(frames):
        frame[32 : 32 + height, :width] = noise([seed, n], width, height, 4 if n else 3)
    return frames


def as_gif(path, frames, ticks):
    first, *rest = map(Image.fromarray, frames)
    first.save(path, save_all=True, append_images=rest, duration=list(map(milliseconds, ticks)))
    return {"file": path, "animated": True}


def run_until_blank(machine, is_blank=True):
    pictures = (machine.run(1).nes.picture for _ in range(30))
    assert any((each == each[0, 0]).all() == is_blank for each in pictures)


def watched(machine, frames):
    """From the first frame that shows anything."""
    run_until_blank(machine, False)
    return [in_rgb(machine.nes), *(in_rgb(machine.run(1).nes) for _ in range(frames - 1))]


def from_power_on(rom, frames):
    return watched(rom.boot_quickly().run(5), frames)  # writing the palette makes streaks


def assert_plays(pictures, expected_at, lead=1):
    """`nes.run` shows the first picture a frame before the NMI starts to count."""
    for time, picture in enumerate(pictures):
        assert (picture == expected_at(max(time - lead, 0))).all(), time


@pytest.mark.parametrize("mapper", ["auto", "unrom512"])
def test_a_gif_plays_by_itself(mapper, tmp_path):
    frames, ticks = film(3), (3, 6, 9)
    rom = Rom(SHOW, {"screens": {"s": as_gif(tmp_path / "s.gif", frames, ticks)}}, mapper=mapper)
    assert rom.layout.cartridge.mapper == mapper.replace("auto", "uxrom")
    assert ("animated" in rom.layout.cartridge.reason) == (mapper == "auto")
    assert_plays(from_power_on(rom, 45), lambda time: frames[frame_at(time, ticks)])


def test_an_aseprite_file_plays_with_long_and_repeated_frames(tmp_path):
    frames, ticks = film(2), (1, 260, 2)
    frames.append(frames[0])
    cels = [[aseprite.cel(0, Image.fromarray(each[8:232]).convert("RGBA"))] for each in frames]
    cels[0].insert(0, aseprite.layer())
    times = list(map(milliseconds, ticks))
    (tmp_path / "s.ase").write_bytes(aseprite.document((256, 224), cels, milliseconds=times))
    entry = {"file": tmp_path / "s.ase", "animated": True, "palette": [0x0F, 0x30, 0x01, 0x21]}
    pictures = from_power_on(Rom(SHOW, {"screens": {"s": entry}}), 275)
    assert_plays([each[8:232] for each in pictures], lambda t: frames[frame_at(t, ticks)][8:232])


WATER, COIN = ((1, 2, 3), (4, 4, 4)), ((4, 5), (3, 7))


def lake(folder, suffix):
    """Water, some of it flipped, and coins with a clear edge, one of which is over the water."""
    sheet = numpy.dstack([noise(1, 48, 8), numpy.full((8, 48), 255, "uint8")])
    sheet[:4, 32:] = 0
    Image.fromarray(sheet).save(folder / "t.png")
    ground, above = [1] * 960, [0] * 960
    ground[64:96], ground[96] = [2] * 32, 2 | 0x80000000
    above[70] = above[200] = 5
    tiles = [
        {"id": ids[0], "animation": [{"tileid": n, "duration": milliseconds(t)} for n, t in pairs]}
        for ids, pairs in ((own[0], zip(*own, strict=True)) for own in (WATER, COIN))
    ]
    size = {"tilewidth": 8, "tileheight": 8}
    if suffix == "tsj":
        text = json.dumps({"image": "t.png", "tiles": tiles} | size)
    else:
        frame = '<frame tileid="{tileid}" duration="{duration}"/>'.format_map
        frames = {each["id"]: "".join(map(frame, each["animation"])) for each in tiles}
        tile = '<tile id="{}"><animation>{}</animation></tile>'.format
        listed = "".join(map(tile, frames, frames.values()))
        text = f'<tileset tilewidth="8" tileheight="8"><image source="t.png"/>{listed}</tileset>'
    (folder / f"t.{suffix}").write_text(text)
    map_ = {"orientation": "orthogonal", "width": 32, "height": 30} | size
    map_["tilesets"] = [{"firstgid": 1, "source": f"t.{suffix}"}]
    map_["layers"] = [{"type": "tilelayer", "name": "L", "data": own} for own in (ground, above)]
    (folder / "m.tmj").write_text(json.dumps(map_))

    def drawn_at(time):
        water, coin = (
            sheet[:, 8 * ids[frame_at(time, t)] :][:, :8, :3] for ids, t in (WATER, COIN)
        )
        picture = numpy.tile(sheet[:, :8, :3], (30, 32, 1))
        picture[16:24], picture[24:32, :8] = numpy.tile(water, (1, 32, 1)), water[:, ::-1]
        picture[20:24, 48:56] = picture[52:56, 64:72] = coin[4:]
        return picture

    return {"file": folder / "m.tmj", "animated": True}, drawn_at


@pytest.mark.parametrize("suffix", ["tsx", "tsj"])
def test_tiles_of_a_map_play_each_at_its_own_pace(suffix, tmp_path):
    entry, drawn_at = lake(tmp_path, suffix)
    assert not warnings(entry) and len(converted(entry).animations) == 4
    assert_plays(from_power_on(Rom(SHOW, {"screens": {"s": entry}}), 70), drawn_at)


def test_without_the_option_nothing_plays_or_costs(tmp_path):
    entry, drawn_at = lake(tmp_path, "tsx")
    rom = Rom(SHOW, {"screens": {"s": entry | {"animated": False}}})
    assert rom.layout.cartridge.mapper == "nrom" and "tile_animation" not in rom.features
    assert_plays(from_power_on(rom, 9), lambda _: drawn_at(0))
    assert "`animated = true`" in warnings(entry["file"])


def test_the_preview_shows_the_frames(tmp_path):
    def sheet(entry):
        rom = Rom(SHOW, {"screens": {"s": entry}})
        picture = preview.render(steps.loaded(rom.converted), None)
        return numpy.asarray(Image.open(io.BytesIO(picture)))

    entry = lake(tmp_path, "tsx")[0]
    assert (sheet(entry)[:, 540:] != sheet(entry["file"])[:, 540:]).any()


@pytest.mark.parametrize("mapper", ["mmc1", "mmc3"])
def test_screens_change_while_far_scripts_and_music_play(mapper, tmp_path):
    """The main thread changes banks all the time, and the NMI must leave each as it was."""
    films, ticks = [film(4, seed=n) for n in range(2)], (3, 3, 3, 3)
    screens = {f"s{n}": as_gif(tmp_path / f"{n}.gif", own, ticks) for n, own in enumerate(films)}
    Image.fromarray(films[0][1]).save(tmp_path / "still.png")
    data = {name: tmp_path / f"{name}.bin" for name in "ab"}
    for value, path in enumerate(data.values(), 1):
        path.write_bytes(bytes([value]) * 20000)
    source = program(
        """const Rooms: array[1..3] of screen = (screens.s0, screens.s1, screens.still);
        var Wanted: byte; I: word; Wrong: boolean;""",
        "nes.play_music(music.theme)",
        """while true do begin
            if Wanted > 0 then begin nes.show_screen(Rooms[Wanted]); Wanted := 0 end;
            I := (I + 999) mod 16384;
            if (data.a[I] <> 1) or (data.b[I] <> 2) then Wrong := true end""",
    )
    assets = {"screens": screens | {"still": tmp_path / "still.png"}, "data": data}
    assets["music"] = {"theme": ROOT / "assets/music/garden.txt"}
    machine = Rom(source, assets, mapper=mapper).boot_quickly().run(14)
    for number in (0, 1, 2, 0):
        machine["Wanted"] = number + 1
        run_until_blank(machine)
        frames = [*films, [films[0][1]] * 4][number]
        assert_plays(watched(machine, 17), lambda time, own=frames: own[frame_at(time, ticks)], 0)
    assert not machine["Wrong"]


def test_the_second_of_two_screens_plays_too(tmp_path):
    frames, ticks = film(2), (3, 3)
    Image.fromarray(frames[1]).save(tmp_path / "a.png")
    palette = {"palette": [0x0F, 0x01, 0x21, 0x30]}
    screens = {"a": {"file": tmp_path / "a.png"}, "b": as_gif(tmp_path / "b.gif", frames, ticks)}
    source = program("", "nes.show_screens(screens.a, screens.b); nes.scroll_to(0, 240)")
    rom = Rom(source, {"screens": {name: each | palette for name, each in screens.items()}})
    assert_plays(from_power_on(rom, 14), lambda time: frames[frame_at(time, ticks)])


BUSY = program(
    "var N: byte;",
    "nes.show_screen(screens.s); nes.sprite_show(1)",
    """while true do begin inc(N); nes.set_brightness(4); nes.scroll_to(0, 0); {more}
        nes.wait_frame end""",
)


@pytest.mark.parametrize("more", ["", "nes.fill_tiles(0, 20, 32, 2, 0);"], ids=["alone", "drawing"])
def test_a_large_change_is_spread_over_vblanks_that_hold_it(more, tmp_path):
    frames = film(2, 48, 16)
    entry = as_gif(tmp_path / "s.gif", frames, (15, 15))
    rom = Rom(BUSY.replace("{more}", more), {"screens": {"s": entry}})
    console = Console(rom.image, dirty=1)
    console.run(24, lambda _: (0, 0))
    assert not console.faults
    pictures = from_power_on(rom, 30)
    changed = [(each[:160] != frames[0][:160]).any(axis=2).sum() for each in pictures]
    assert len(set(changed)) > 2 and changed == sorted(changed)
    assert (pictures[-1][:160] == frames[1][:160]).all()


def test_the_declared_cycles_cover_a_full_load(tmp_path):
    class Timed(Console):
        def write_ppu(self, register, value):
            if register == 5 and self.ctrl:  # the scroll follows the tiles
                times.append(self.cpu.processorCycles - self.vblank_start)
            super().write_ppu(register, value)

    rom = Rom(SHOW, {"screens": {"s": as_gif(tmp_path / "s.gif", film(2, 80), (6, 6))}})
    times, feature = [], read_features()["tile_animation"]
    Timed(rom.image).run(9, lambda _: (0, 0))
    count = steps.packer(
        rom.outputs.needs, rom.converted, rom.settings
    ).needs.assets.tiles_per_vblank
    declared = feature.vblank + feature.vblank_per_tile * (count - 1)
    assert count > 1 and 0.88 * declared < max(times) - min(times) <= declared - 7


def test_whatever_builds_keeps_up(tmp_path, request):
    """A tile that fell behind would miss one of its frames."""
    built = 0
    for seed in range(60 if request.config.getoption("exhaustive") else 2):
        chance = Random(seed)
        ticks = [chance.choice([3, 3, 6]) for _ in range(3)]
        frames = film(3, 8 * chance.randrange(8, 18), seed=seed)
        try:
            rom = Rom(SHOW, {"screens": {"s": as_gif(tmp_path / "s.gif", frames, ticks)}})
        except Failure as failure:
            assert "tiles to change at once" in render(failure.diagnostics)
            continue
        pictures, built = from_power_on(rom, 60), built + 1
        for time in range(7, 54):
            due = frames[frame_at(time - 1, ticks)].reshape(30, 8, 32, 8, 3)
            soon = (each.reshape(due.shape) for each in pictures[time : time + 6])
            assert sum((each == due).all(axis=(1, 3, 4)) for each in soon).all(), (seed, time)
    assert built


def refused(entry, **settings):
    with pytest.raises(Failure) as caught:
        Rom(SHOW, {"screens": {"s": entry}}, **settings)
    return render(caught.value.diagnostics)


def test_what_cannot_play(tmp_path):
    path = tmp_path / "s.gif"
    quick = refused(as_gif(path, film(2, 160), (3, 3)))
    assert (
        "has 40 tiles to change at once, and some within 3 frames; this program can send" in quick
    )
    on_rom = refused(as_gif(path, film(2), (3, 3)), mapper="cnrom")
    assert "`cnrom` cannot change its tiles" in on_rom and 'mapper = "auto"' in on_rom
    assert "bytes, and 8000 fit" in refused(as_gif(path, film(26, 64), [6] * 26))
    frames = film(2)
    frames[1][33, 1] = 200, 0, 0
    assert "this area is animated" in refusal(as_gif(path, frames, (3, 3)))
    assert "has one frame" in warnings({"file": ROOT / "assets/garden.png", "animated": True})
    entry, tileset = lake(tmp_path, "tsx")[0], tmp_path / "t.tsx"
    text = tileset.read_text()
    for edit, message in (
        (('tileid="3"', 'tileid="77"'), "too small to have tile 77"),
        (('tileid="3"', ""), "`tileid` of the 3rd frame of tile 1 of the tileset is missing"),
        (('duration="117"', 'duration="60017"'), "more than 256 times before they repeat"),
    ):
        tileset.write_text(text.replace(*edit))
        assert message in refusal(entry)
