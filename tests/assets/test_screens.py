"""Pictures become screens, and screens show as they were drawn."""

import io
import random

import numpy
import pytest
from PIL import Image
from support.art import SAMPLES, alike, legal_screen, saved, shown
from support.converting import converted, refusal
from support.lettering import text_on
from support.probe import Console
from support.roms import ROOT, Rom, art, program

from nes_pascal.assets import preview
from nes_pascal.assets.models.colors import TABLES
from nes_pascal.diagnostics import Failure, render

GARDEN = ROOT / "assets/garden.png"
PICTURES = [GARDEN, *SAMPLES.glob("png/powerpad_bg.png"), *SAMPLES.glob("png/spaminc_title.png")]


@pytest.mark.parametrize("path", PICTURES, ids=lambda path: path.name)
def test_a_picture_shows_as_drawn_however_it_is_saved(path, tmp_path):
    image = Image.open(path).convert("RGB")
    assert alike(shown(path).picture, image)
    forms = [image, image.convert("RGBA"), image.quantize(200), image.resize((768, 720), 0)]
    assert all(converted(saved(each, tmp_path / "É .PNG")) == converted(path) for each in forms)


@pytest.mark.parametrize("seed", range(60))
def test_every_legal_screen_has_a_solution(seed, tmp_path):
    image = legal_screen(seed, random.Random(seed).choice([256, 256, 250, 100, 9]))
    screen = converted(saved(image, tmp_path / "s.png"))
    assert alike(preview._screen(screen, b"").crop((0, 0, 256, 240)), image)


@pytest.mark.parametrize("table", TABLES)
def test_the_colours_are_found_in_any_emulators_rgb(table, tmp_path):
    image = Image.new("RGB", (256, 240), TABLES[table][0x08])
    for n, color in enumerate((0x16, 0x26, 0x38)):
        image.putpixel((n, 0), TABLES[table][color])
    path = saved(image, tmp_path / "s.png")
    assert converted(path).palette[:4] == [0x08, 0x16, 0x26, 0x38]
    given = [0x07, 0x38, 0x15, 0x27]
    assert converted({"file": path, "palette": given}).palette[:5] == [*given, 255]


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_a_capture_without_its_top_and_bottom_is_centred(scale, tmp_path):
    whole = Image.new("RGB", (256, 240), TABLES["fceux"][0x21])
    whole.paste(TABLES["fceux"][0x16], (8, 8, 80, 99))
    capture = whole.crop((0, 8, 256, 232)).resize((256 * scale, 224 * scale), 0)
    assert converted(saved(capture, tmp_path / "a.png")) == converted(
        saved(whole, tmp_path / "b.png")
    )


@pytest.mark.parametrize("has_room", [True, False])
def test_a_capture_keeps_its_areas_and_needs_no_tile_more(has_room, tmp_path):
    whole = legal_screen(5, 100) if has_room else two_palettes(256)
    capture = whole.crop((0, 8, 256, 232))
    assert alike(shown(saved(capture, tmp_path / "s.png")).picture[8:232], capture)


def test_a_fault_in_a_capture_is_told_in_its_own_coordinates(tmp_path):
    capture = Image.open(GARDEN).crop((0, 8, 256, 232))
    capture.putpixel((20, 32), (255, 0, 255))
    with pytest.raises(Failure) as caught:
        converted(saved(capture, tmp_path / "s.png"))
    assert "area at x=16, y=24 needs" in render(caught.value.diagnostics)
    marked = Image.open(io.BytesIO(caught.value.marked))
    assert marked.size == (768, 672) and marked.getpixel((3 * 16, 3 * 24)) == (255, 0, 255)


def test_grey_and_transparent_pictures(tmp_path):
    values = numpy.random.default_rng(1).choice([0, 90, 170, 255], (16, 16)).astype("uint8")
    grey = Image.fromarray(numpy.tile(values, (15, 16)))
    deep = Image.fromarray(numpy.asarray(grey).astype("uint16") * 257)
    assert converted(saved(deep, tmp_path / "a.png")) == converted(saved(grey, tmp_path / "b.png"))
    clear = Image.merge("LA", [grey.point(lambda v: v or 33), grey.point(lambda v: 255 * bool(v))])
    assert alike(shown(saved(clear, tmp_path / "c.png")).picture, grey.convert("RGB"))


def test_what_is_wrong_with_a_picture(tmp_path):
    def refused(*spots, image=None):
        image = image or Image.open(GARDEN)
        for place, color in spots:
            image.putpixel(place, color)
        return refusal(saved(image, tmp_path / "s.png"))

    crowded = refused(((20, 40), (255, 0, 255)))
    assert "E6054: the 16x16 area at x=16, y=32 needs too many colours" in crowded
    assert "#ff00ff" in crowded and "backdrop, #000000" in crowded
    smoothed = refused(*(((20 + n % 4, 40 + n // 4), (15 * n, 9, 9)) for n in range(16)))
    assert "anti-aliasing" in smoothed and "anti-aliasing" not in crowded
    spots = [((32 * (n // 3) + n % 3, 0), (40 * n % 256, 99, 20 * n)) for n in range(9)]
    assert "x=64, y=0 needs a fifth palette" in refused(*spots)
    noise = Image.frombytes("1", (256, 72), random.Random(1).randbytes(2304)).crop((0, 0, 256, 240))
    assert "needs 289 different 8x8 tiles, which is 33 too many" in refused(image=noise)
    assert "this is 256x232, and a screen is 256x240" in refused(image=Image.new("L", (256, 232)))
    photo = Image.frombytes("RGB", (256, 240), random.Random(1).randbytes(184320))
    assert "anti-aliasing" in refused(image=photo)
    assert "E6053: this image has more than" in refused(image=Image.new("1", (9000, 9000)))
    for length in (0, 20, 60, 900):
        (tmp_path / "cut.png").write_bytes(GARDEN.read_bytes()[:length])
        assert "E6053" in refusal(tmp_path / "cut.png")
    assert "E6053: this image is damaged or cut short\n" in refusal(tmp_path / "cut.png")
    assert "E6052: `at` has no meaning" in refusal({"file": GARDEN, "at": [0, 0]})
    assert "E6055" in refusal({"file": GARDEN, "palette": GARDEN})
    assert "E6051" in refusal(ROOT / "tests/data/tiles.chr")


SHOW = """var Which: screen; Tile, Ticks: byte; Solid: boolean; M: metasprite;
procedure Update; begin
    if Which <> Shown then begin nes.set_tile(0, 0, 99); nes.show_screen(Which); Shown := Which end;
    Tile := nes.get_tile(31, 29); Solid := nes.background_collision(0, 100); inc(Ticks) end;"""


def gallery(tmp_path, count, **settings):
    images = [legal_screen(seed, 230) for seed in range(count)]
    screens = {
        f"s{n}": {"file": saved(each, tmp_path / f"{n}.png")} for n, each in enumerate(images)
    }
    screens["s1"]["collision_map"] = ROOT / "assets/garden.cmap"
    named = "; ".join(f"Which := screens.{name}" for name in screens)
    source = program("var Shown: screen;" + SHOW, f"{named}; nes.on_update(Update)")
    return images, Rom(source, {"screens": screens}, **settings)


@pytest.mark.parametrize(("mapper", "count", "banks"), [("nrom", 2, 1), ("cnrom", 5, 4)])
def test_changing_screens_shows_only_whole_pictures(mapper, count, banks, tmp_path):
    images, rom = gallery(tmp_path, count, mapper=mapper)
    machine = rom.boot().run(20)
    assert (rom.image[5], rom.image[6] >> 4) == (banks, 3 * (mapper == "cnrom"))
    for number, image in enumerate(images):
        before, machine["Which"] = machine.picture, number + 1
        frames = [machine.run(1).picture for _ in range(9)]
        assert all(alike(f, before) or alike(f, image) or (f == f[0, 0]).all() for f in frames)
        assert alike(frames[-1], image)
        assert machine["Solid"] == (number == 1)


def test_the_ppu_and_the_bus_are_left_alone_and_get_tile_stays_true(tmp_path):
    class Bus(Console):
        def __setitem__(self, address, value):
            assert address < 0x8000 or self[address] == value
            super().__setitem__(address, value)

    rom = gallery(tmp_path, 3, mapper="cnrom")[1]
    console = Bus(rom.image, dirty=True)
    frames = console.run(6, lambda _: (0, 0))
    assert not console.faults
    assert frames[-1].ram[rom.boot().spans["Tile"][0]] == console.vram[959] > 0


def test_screens_that_do_not_fit(tmp_path):
    with pytest.raises(Failure) as caught:
        gallery(tmp_path, 3, mapper="nrom")
    assert "E6059: screen `s" in (text := render(caught.value.diagnostics)) and '"auto"' in text


def test_only_what_is_used_is_packed_beside_the_raw_tiles(tmp_path):
    screens = {"s": GARDEN, "unused": saved(legal_screen(1), tmp_path / "s.png")}
    assets = {"screens": screens, "chr": [art("tiles.chr")]}
    rom = Rom(program("", "nes.show_screen(screens.s); nes.set_tile(0, 0, 65)"), assets)
    assert rom.image[-8192:][: 91 * 16] == art("tiles.chr")[: 91 * 16]
    assert len(rom.image[-8192:][:4096].rstrip(b"\0")) <= 95 * 16
    picture = rom.boot().run_until().picture
    assert picture[:8, :8].any() and alike(picture[8:], numpy.asarray(Image.open(GARDEN))[8:])


def two_palettes(count):
    """The same shapes in both, though one runs from dark to light and the other does not."""
    shapes = numpy.random.default_rng(1).choice([0, 0, 1, 2, 3], (count, 8, 8))
    values = numpy.block([[shapes[(32 * y + x) % count] for x in range(32)] for y in range(30)])
    values[128:] += 4
    rgb = numpy.array(TABLES["fceux"], "uint8")[[15, 0x06, 0x16, 0x36, 15, 0x31, 0x11, 0x01]]
    return Image.fromarray(rgb[values])


def test_colours_are_reordered_to_leave_room_for_other_tiles(tmp_path):
    path = saved(image := two_palettes(100), tmp_path / "s.png")
    machine = shown(path, after="nes.set_tile(0, 0, 65)", chr=[art("tiles.chr")])
    assert alike(machine.picture[8:], numpy.asarray(image)[8:])
    assert len(converted(path).tiles) == 100 * 16
    few = converted(saved(two_palettes(9), path))
    assert [0x01, 0x11, 0x31] in (few.palette[1:4], few.palette[5:8])


def test_screen_tool_nametables(tmp_path):
    names, palette = art("garden.nam"), bytes([15, 10, 26, 41, 15, 0, 22, 56] * 2)
    packed = (
        b"\xfe" + b"".join(bytes([each, 0xFE, 1]) for each in names[:2:2]) + names[2:] + b"\xfe\0"
    )
    session = (
        f"\ufeffNSTssTXT\r\nNew=1\r\nPalette={palette.hex()}00[30]\r\nCHRMain={art('tiles.chr').hex()}\r\n"
        f"NameTable={names[:960].hex()}\r\nAttrTable={names[960:].hex().upper()}\r\n"
    )
    files = {"a.rle": packed, "a.nam": names[:960], "a.atr": names[960:], "a.pal": palette}
    for name, data in (
        files | {"a.nss": session.encode(), "b.nss": session[:-60].encode()}
    ).items():
        (tmp_path / name).write_bytes(data)
    own = {"chr": ROOT / "tests/data/tiles.chr", "palette": tmp_path / "a.pal"}
    whole = converted(tmp_path / "a.nss")
    assert converted({"file": tmp_path / "a.rle"} | own) == whole
    assert converted({"file": tmp_path / "a.nam", "attributes": tmp_path / "a.atr"} | own) == whole
    picture = shown(tmp_path / "a.nss").picture
    assert alike(picture[32:], numpy.asarray(Image.open(GARDEN))[32:])
    raw = shown({"file": tmp_path / "a.rle", "palette": own["palette"]}, chr=[art("tiles.chr")])
    assert (raw.picture == picture).all()
    assert "b.nss:6:1: error E6056: `AttrTable` has 35 bytes" in refusal(tmp_path / "b.nss")
    (tmp_path / "a.rle").write_bytes(packed[:-2])
    assert "E6056" in refusal(tmp_path / "a.rle")


@pytest.mark.parametrize("paper", ["#000000", "#ffffff", "#0000bc"])
def test_text_shows_on_a_screen_with_few_colours(paper, tmp_path):
    picture = Image.new("RGB", (256, 240), paper)
    picture.paste("#d82800", (0, 0, 8, 8))
    machine = shown(saved(picture, tmp_path / "s.png"), after="nes.print(0, 4, 'SEEN')").run(3)
    assert text_on(machine.picture, 4).strip() == "SEEN"
