"""Exported zips, played in real browsers with no network. Only the picture tells what a game did.

Firefox and the longer tests need `--exhaustive`. Screenshots are left in each test's folder.
"""

import io
import zipfile
from base64 import b64decode, b64encode
from functools import cache, partial
from random import Random

import numpy
import pytest
from PIL import Image
from support.art import alike, saved
from support.browsers import Chromium, Firefox
from support.hosting import hosted
from support.landscapes import landscape
from support.roms import ROOT, Rom

from nes_pascal.cartridge.boards import AUTO, KIB, allowed_by
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.web import jsnes
from nes_pascal.web.export import site, zipped
from nes_pascal.web.settings import ExportSettings

PHONE, DESKTOP = (390, 750), (900, 700)
BUTTONS = ("a", "b", "select", "start", "up", "down", "left", "right")
A, B, SELECT, START, UP, DOWN, LEFT, RIGHT = (1 << bit for bit in range(8))
TITLE = 'Zoë\'s </title><script>document.title = 1</script> $game &amp; <!-- \\ "quest"'

# Three rows of eight tiles show the bits of each pad and of the gold. B earns and saves it.
GAME = f"""program P;
const Buttons: array[0..7] of byte = ({", ".join(f"nes.button_{each}" for each in BUTTONS)});
var Hero: record Gold: byte; {{more}} end;
procedure Update; var Bit: byte;
begin
    if nes.controller_pressed(1, nes.button_b) then
    begin inc(Hero.Gold); nes.save(1, Hero); nes.play_sound(sounds.coin) end;
    for Bit := 0 to 7 do begin
        nes.set_tile(8 + Bit, 8, 1 + ord(nes.controller_down(1, Buttons[Bit])));
        nes.set_tile(8 + Bit, 10, 1 + ord(nes.controller_down(2, Buttons[Bit])));
        nes.set_tile(8 + Bit, 12, 1 + ((Hero.Gold shr Bit) and 1))
    end
end;
begin
    if not nes.load(1, Hero) then Hero.Gold := 64;
    nes.set_background_palette(0, $02, $02, $30, $30); nes.on_update(Update); nes.run
end."""
TILES = (bytes(16) + b"\xff" * 8 + bytes(16) + b"\xff" * 8).ljust(8 * KIB, b"\0")
CANVAS = "document.querySelector('canvas')"
ROWS = f"""[8, 10, 12].map((row) => [0, 1, 2, 3, 4, 5, 6, 7].reduce((bits, bit) => bits |
    ({CANVAS}.getContext('2d').getImageData(68 + 8 * bit, 4 + 8 * row, 1, 1).data[1] > 200) << bit,
    0))"""
LEFT_EDGE_IS_BLUE = f"{CANVAS}.getContext('2d').getImageData(2, 100, 1, 1).data[2] > 100"
IS_PAUSED = "!document.getElementById('menu').hidden"
NOTICE = "document.getElementById('notice').textContent"
LISTEN = """(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.loudest = -1;
    AudioBufferSourceNode.prototype.start = function (when) {
        const wave = this.buffer.getChannelData(0);
        loudest = Math.max(loudest, Math.max(...wave) - Math.min(...wave));
        start.call(this, when);
    };
})()"""


@cache
def version(more="", **settings):
    assets = {"chr": [TILES], "sounds": {"coin": {"notes": "G5:8"}}}
    return Rom(GAME.replace("{more}", more), assets, background_queue=24, **settings)


def exported(rom, save_id="ours", title=TITLE):
    files = site(
        Linked(rom.image, rom.layout), ExportSettings(title, save_id), jsnes.emulator(ROOT)
    )
    return zipfile.ZipFile(io.BytesIO(zipped(files)))


def unpacked(archive, folder):
    archive.extractall(folder / "my gäme")
    return (folder / "my gäme/index.html").as_uri()


@pytest.fixture
def long(exhaustive):
    if not exhaustive:
        pytest.skip("it is long")


@pytest.fixture
def host():
    with hosted({}) as server:
        yield server


@pytest.fixture(params=[Chromium, Firefox])
def start(request, tmp_path, host):
    """Starts a browser, always with the same profile."""
    if request.param is Firefox:
        request.getfixturevalue("long")
    return partial(request.param, tmp_path / "profile", host.url)


@pytest.fixture
def chromium(long, tmp_path, host):
    """For the long tests."""
    with Chromium(tmp_path / "profile", host.url, DESKTOP) as browser:
        yield browser


def box(browser, name):
    return browser.evaluate(f"document.getElementById('{name}').getBoundingClientRect().toJSON()")


def on(browser, name, x=0.5, y=0.5):
    found = box(browser, name)
    return found["left"] + x * found["width"], found["top"] + y * found["height"]


def hold(browser, *gamepads):
    """Each is its pressed buttons, in the standard layout, and then its stick."""
    pads = [
        f"{{axes: {[*axes]}, buttons: [...Array(17).keys()].map((n) => "
        f"({{pressed: {[*pressed]}.includes(n)}}))}}"
        for pressed, axes in gamepads
    ]
    browser.evaluate(f"void (navigator.getGamepads = () => [null, {', '.join(pads)}])")


def play(browser, url, gold):
    browser.open(url)
    assert browser.evaluate(NOTICE) == ""
    browser.click()
    browser.expect(ROWS, [0, 0, gold])
    assert browser.evaluate(LEFT_EDGE_IS_BLUE)


def earn(browser, gold):
    browser.press("z")
    browser.expect(ROWS, [0, 0, gold])


def require_a_fit(browser, width, height):
    """Everything is in view and large enough for a thumb, and nothing covers the picture."""
    boxes = [box(browser, name) for name in ("screen", "cross", "pause", *BUTTONS[:4])]
    for n, one in enumerate(boxes):
        assert min(one["width"], one["height"]) >= 44 and min(one["left"], one["top"]) >= 0
        assert one["right"] <= width + 0.5 and one["bottom"] <= height + 0.5
        for other in boxes[:n]:
            edges = (("left", "right"), ("top", "bottom"))
            assert any(max(one[a], other[a]) >= min(one[b], other[b]) - 0.5 for a, b in edges)


def test_a_phone_plays_from_a_disk_and_keeps_its_save_across_a_restart(start, tmp_path):
    url = unpacked(exported(version()), tmp_path)
    with start(PHONE, is_phone=True, is_offline=True) as phone:
        phone.open(url)
        heading = "document.querySelector('h1').textContent"
        assert phone.evaluate(f"[document.title, {heading}]") == [TITLE, TITLE]
        (tmp_path / "menu.png").write_bytes(phone.screenshot())
        phone.evaluate(LISTEN)
        phone.touch(on(phone, "play"))
        phone.touch()
        phone.expect(ROWS, [0, 0, 64])
        phone.expect("[loudest >= 0 && loudest < 0.01, (loudest = -1)][0]")  # it plays silence
        phone.touch(on(phone, "cross", 0.9, 0.1))
        phone.touch(on(phone, "cross", 0.9, 0.1), on(phone, "b"))
        phone.expect(ROWS, [RIGHT | UP | B, 0, 65])
        phone.expect("loudest > 0.05")
        phone.touch(on(phone, "cross", 0.1), on(phone, "a"))  # both thumbs slide
        phone.expect(ROWS, [LEFT | A, 0, 65])
        (tmp_path / "upright.png").write_bytes(phone.screenshot())
        phone.touch()
        require_a_fit(phone, *PHONE)
        phone.resize(750, 340)
        phone.expect("innerWidth", 750)
        require_a_fit(phone, 750, 340)
        phone.touch(on(phone, "select"), on(phone, "start"), on(phone, "cross", y=0.9))
        phone.expect(ROWS, [SELECT | START | DOWN, 0, 65])
        (tmp_path / "sideways.png").write_bytes(phone.screenshot())
        phone.touch()
        hold(phone, ([0, 8, 12], (-1, 0)), ([2, 9], (0.2, 0.9)))
        phone.expect(ROWS, [A | SELECT | UP | LEFT, B | START | DOWN, 65])
        assert phone.evaluate("performance.getEntriesByType('resource')") == []
    with start(PHONE, is_phone=True, is_offline=True) as phone:
        phone.open(url)
        phone.expect("document.timeline.currentTime > 200")
        hold(phone, ([9], (0, 0)))  # it closes the menu, and the game never sees it
        phone.expect(ROWS, [0, 0, 65])


def test_a_site_keeps_each_games_saves_through_its_versions(start, host, tmp_path, long):
    """As on itch.io: in a frame from another site, where each upload gets a new folder."""

    def uploaded(number, archive):
        host.files |= {f"html/{number}/{name}": archive.read(name) for name in archive.namelist()}
        frame = f'<iframe src="{host.url}html/{number}/index.html" width="768" height="600">'
        host.files[f"{number}.html"] = f'<body style="height: 900vh">{frame}</iframe>'.encode()
        return f"{host.url.replace('127.0.0.1', 'localhost')}{number}.html"

    with start(DESKTOP) as browser:
        play(browser, uploaded(1, exported(version())), gold=64)
        assert box(browser, "cross")["width"] == 0
        keys = ("x", "z", "Enter", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Shift")
        for is_down, bits in ((True, 255), (False, 0)):
            for key in keys if is_down else keys[::-1]:
                browser.key(key, is_down)
            browser.expect(ROWS, [bits, 0, 65])
        browser.press(" ")
        browser.click_beside_the_frame()
        browser.expect(IS_PAUSED)
        (tmp_path / "framed.png").write_bytes(browser.screenshot())
        browser.click()  # which would miss the game if a key had scrolled the site
        earn(browser, 66)
        for is_paused in (True, False):
            browser.press("Escape")
            browser.expect(IS_PAUSED, is_paused)
        play(browser, uploaded(2, exported(version(), save_id="theirs")), gold=64)
        earn(browser, 65)
    later = version("Bag: array[0..99] of byte;", mapper="mmc3", save_slots=5)
    with start(DESKTOP) as browser:
        play(browser, uploaded(3, exported(later, title="Renamed")), gold=66)
    assert {name for name in host.asked if name.startswith("html/")} == {
        f"html/{number}/index.html" for number in (1, 2, 3)
    }


# What a released page stored once the gold was 65, up to its last byte that is not zero.
RELEASED_SAVE = "000002".ljust(128, "0") + "0101080001c1c2d00b41188b"


def test_a_released_pages_save_loads_and_no_tab_undoes_anothers(chromium, host):
    host.files["index.html"] = exported(version()).read("index.html")
    chromium.open(url := f"{host.url}index.html")
    stored = b64encode(bytes.fromhex(RELEASED_SAVE).ljust(8 * KIB, b"\0")).decode()
    chromium.evaluate(f"localStorage.setItem('nes-pascal saves ours', '{stored}')")
    play(chromium, url, gold=65)
    first, chromium.page = chromium.page, chromium.context.new_page()
    play(chromium, url, gold=65)
    assert first.evaluate(NOTICE) == ""  # it has only been opened
    earn(chromium, 66)
    chromium.page = first
    chromium.expect(f"{NOTICE}.includes('another tab') && {IS_PAUSED}")
    chromium.click()
    chromium.expect(ROWS, [0, 0, 66])


def test_a_frame_that_forbids_storage_and_gamepads_plays_and_says_so(chromium, host):
    host.files["game.html"] = exported(version()).read("index.html")
    frame = '<iframe src="game.html" sandbox="allow-scripts" allow="gamepad \'none\'" height="500">'
    host.files["site.html"] = frame.encode()
    chromium.open(f"{host.url}site.html")
    assert "will not keep the saved games" in chromium.evaluate(NOTICE)
    chromium.click()
    chromium.expect(ROWS, [0, 0, 64])
    earn(chromium, 65)


def slide_show(folder, mapper, slides, tables, **settings):
    """Each press of A shows the next picture, if a byte of every table has been read aright."""
    images = list(map(landscape, range(slides)))
    data = [Random(n).randbytes(4000) for n in range(tables)]
    for n, table in enumerate(data):
        (folder / f"{n}.bin").write_bytes(table)
    listed = ", ".join(f"screens.s{n}" for n in range(slides))
    reads = "".join(f"Sum := Sum + data.t{n}[At];" for n in range(tables))
    text = f"""program P;
    const Slides: array[1..{slides}] of screen = ({listed});
    var Shown: byte; At, Sum: word;
    procedure Update; begin
        if nes.controller_pressed(1, nes.button_a) then begin
            At := 3999; if Shown > {slides} then At := nes.random_byte(); Sum := 0; {reads}
            inc(Shown);
            if Sum = {sum(table[-1] for table in data)} then nes.show_screen(Slides[Shown])
        end end;
    begin nes.on_update(Update); nes.run end."""
    assets = {
        "screens": {f"s{n}": saved(image, folder / f"{n}.png") for n, image in enumerate(images)},
        "data": {f"t{n}": folder / f"{n}.bin" for n in range(tables)},
    }
    return images, Rom(text, assets, mapper=mapper, **settings)


# With so many pictures and tables, a board has so many KiB of program, and so many of tiles.
CARTRIDGES = [
    ("nrom", 1, 1, 32, 8),
    ("cnrom", 8, 1, 32, 32),
    ("uxrom", 6, 50, 256, 0),
    ("mmc1", 3, 8, 64, 16),
    ("mmc1", 12, 46, 256, 0),
    ("mmc1", 30, 54, 256, 128),
    ("mmc3", 3, 8, 64, 16),
    ("mmc3", 12, 100, 512, 0),
    ("mmc3", 40, 114, 512, 256),
]


def test_every_board_that_a_build_may_choose_is_tried():
    assert {row[0] for row in CARTRIDGES} == {board.name for board in allowed_by(AUTO)}


@pytest.mark.parametrize(("mapper", "slides", "tables", "prg", "chr_"), CARTRIDGES)
def test_a_board_shows_all_its_banks(chromium, tmp_path, mapper, slides, tables, prg, chr_):
    region = "any" if slides % 2 else "ntsc"
    images, rom = slide_show(tmp_path, mapper, slides, tables, region=region)
    cartridge = rom.layout.cartridge
    assert (cartridge.prg_bytes, cartridge.chr_bytes) == (prg * KIB, chr_ * KIB)

    def shows(image):
        png = b64decode(chromium.evaluate(f"{CANVAS}.toDataURL()").partition(",")[2])
        inner = numpy.s_[8:232, 8:248]  # jsnes draws the edges in its own way
        return alike(numpy.asarray(Image.open(io.BytesIO(png)))[inner], numpy.asarray(image)[inner])

    chromium.open(unpacked(exported(rom), tmp_path))
    chromium.click()
    chromium.evaluate(
        "async () => { for (let n = 0; n < 30; n++) await new Promise(requestAnimationFrame) }"
    )
    for number, image in enumerate(images):
        chromium.press("x")
        assert any(shows(image) for _ in range(500)), number
