"""Valid projects, at least one for each reader."""

import base64
import gzip
import io
import json
import re
import struct
import zlib
from functools import cache
from typing import NamedTuple

from PIL import Image

from nes_pascal.assets.models.colors import TABLES
from nes_pascal.diagnostics.explanations import MANIFEST, PROGRAM, explanations
from support import aseprite, levels
from support.audio import KICK, random_module
from support.fuzz.tiled_files import (
    ANIMATED_TILESET,
    CELLS,
    INFINITE_MAP,
    JSON_MAP,
    JSON_TEMPLATE,
    JSON_TILESET,
    LEVEL,
    MAP,
    TEMPLATE,
    TILESET,
)
from support.maps import zstd
from support.modules import famistudio, ftm
from support.recordings import sine, wav
from support.roms import ROOT, art


class Seed(NamedTuple):
    files: dict[str, bytes]
    mutable: list[str]


VARIABLES = "var M: metasprite; R: nes_rect; W: word;"
SHOW = "nes.show_screen(screens.a)"
PLAY = """M := nes.metasprite_create(a.{0}_0); nes.metasprite_set_animation(M, a.{0});
    nes.metasprite_show(M); nes.metasprite_bounds(M, R)"""
SETTINGS = """mirroring = "vertical"
mapper = "cnrom"
optimize = "size"
checks = true
background_queue = 8
defines = ["DEMO"]
output = "out/game.nes"
[rom.game.sprites.a]
file = "hero.png"
frame = [16, 16]
anchor = [8, 8]
box = [3, 2, 10, 13]
duration = 8
palette_number = 1
transparent = "#561d00"
colors = "mesen"
animations = { all = [0], walk = { frames = [0, 1], duration = [20, 4], loop = false } }
[defaults]
unit_paths = ["."]
[build]
cache_size = 5
[run]
emulator = "mesen"
"""
NOTES = """[rom.game.sounds]
a = { notes = "C4..C6:12 - F#5 Bb3:2", volume = [13, 0], priority = 1, duty = 2, length = 4 }
b = { channel = "noise", notes = "12..3:40", volume = 9 }"""


def _asset(name):
    return (ROOT / "assets" / name).read_bytes()


def _picture(name, suffix):
    Image.open(ROOT / "assets" / name).convert("RGB").save(saved := io.BytesIO(), suffix)
    return saved.getvalue()


def _font(colors):
    """The first 32 glyphs, of which the space is blank."""
    pixels = bytes(80 * (n * n // 7 % colors) * (n % 256 >= 8) for n in range(256 * 8))
    Image.frombytes("L", (256, 8), pixels).save(saved := io.BytesIO(), "png")
    return saved.getvalue()


def _encoded(files):
    texts = {n: json.dumps(d) if isinstance(d, dict) else d for n, d in files.items()}
    return {name: text.encode() if isinstance(text, str) else text for name, text in texts.items()}


def _project(rom, statements, mutable, fixed=None):
    """Without mutable files, it is the manifest that is mutated."""
    files = {
        MANIFEST: f'[rom.game]\nsource = "{PROGRAM}"\n{rom}\n',
        PROGRAM: f"program P; {VARIABLES} begin {statements}; nes.run end.",
    }
    return Seed(_encoded(files | (fixed or {}) | mutable), list(mutable) or [MANIFEST])


def _with_manifest(seed):
    return seed._replace(mutable=[*seed.mutable * 2, MANIFEST])


def _programs():
    for entry in explanations().values():
        if (entry.declare or entry.main) and not entry.command and entry.code[:2] != "E6":
            files = _encoded(entry.example(mended=True))
            for name in re.findall(r'"art/(\w+\.\w+)"', b"".join(files.values()).decode()):
                files[f"art/{name}"] = art(name) if name.endswith("nam") else _asset(name)
            if len(files[PROGRAM]) < 1000:
                yield Seed(files, [name for name in files if name.endswith(".pas")])


def _long_programs():
    """Those of the manual that need no assets, built in every way."""
    for page in ("language.md", "time.md", "drawing.md"):
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        blocks = re.findall(r"^```pascal\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
        units = {f"{m[1]}.pas": each for each in blocks if (m := re.match(r"unit (\w+)", each))}
        for block in (each for each in blocks if each.startswith("program")):
            if "screens." in block:
                continue
            own = {name: unit for name, unit in units.items() if f"uses {name[:-4]}" in block}
            block = block.replace("; Look: bat.fly", "")
            for rom in ("", 'optimize = "size"', 'optimize = "none"', "checks = true"):
                yield _project(rom, "", {PROGRAM: block} | own)


def _kernels():
    for path in sorted(ROOT.glob("benchmarks/kernels/*.pas")):
        yield _project("", "", {PROGRAM: path.read_bytes()})


def _pictures():
    for suffix in ("png", "gif", "bmp"):
        sheet = _asset("hero.png") if suffix == "png" else _picture("hero.png", suffix)
        rom = f'sprites.a = {{ file = "a.{suffix}", frame = [16, 16] }}'
        yield _project(rom, PLAY.format("all"), {f"a.{suffix}": sheet})
    yield _project('chr = "a.png"', "", {"a.png": _asset("bricks/tiles.png")})
    for font in (_font(2), _font(4)):
        yield _project('font = "a.png"', "nes.print(1, 1, '!#')", {"a.png": font})
    yield _project('screens.a = "a.png"', SHOW, {"a.png": _asset("garden.png")})
    rom = 'sheets.a = { file = "a.png", cells = ["floor", "brick"], screens = ["a"] }\n'
    rom += 'screens.a = { file = "b.png", backdrop = 0x0F }'
    own = {"a.png": _asset("bombs/pieces.png"), "b.png": _asset("bombs/arena.png")}
    yield _with_manifest(_project(rom, f"{SHOW}; nes.draw_cell(1, 3, a.brick)", own))


def _films():
    hero = Image.open(ROOT / "assets/hero.png")
    frames = [hero.crop((x, 0, x + 16, 16)) for x in (0, 16)]
    for suffix in ("gif", "png"):
        frames[0].save(saved := io.BytesIO(), suffix, save_all=True, append_images=frames[1:])
        own = {f"a.{suffix}": saved.getvalue()}
        yield _project(f'sprites.a = "a.{suffix}"', PLAY.format("all"), own)
    screens = [Image.new("RGB", (256, 240)) for _ in frames]
    for screen, frame in zip(screens, frames, strict=True):
        screen.paste(frame, (32, 32))
    screens[0].save(saved := io.BytesIO(), "gif", save_all=True, append_images=screens[1:])
    rom = 'screens.a = { file = "a.gif", animated = true }'
    yield _project(rom, SHOW, {"a.gif": saved.getvalue()})
    for mode in ("RGBA", "LA", "P"):
        own = {"a.ase": aseprite.showcase(mode)}
        yield _with_manifest(_project('sprites.a = "a.ase"', PLAY.format("walk"), own))
    yield _project('sprites.a = { file = "a.ase", slice = "box" }', PLAY.format("walk"), own)
    tiles = Image.frombytes("P", (8, 8), bytes(range(4)) * 16)
    yield _project('chr = "a.ase"', "", {"a.ase": aseprite.still(tiles)})


def _raw():
    tiles, names = {"a.chr": art("tiles.chr")}, art("garden.nam")
    yield _project('chr = "a.chr"', "", tiles)
    yield _project('nametable = "a.nam"', "nes.load_background()", {"a.nam": names})
    solid = "W := ord(nes.background_collision(1, 1))"
    yield _project('collision_map = "a.cmap"', solid, {"a.cmap": art("garden.cmap")})
    table = {"a.pal": bytes(value for color in TABLES["mesen"] for value in color)}
    rom = 'sprites.a = { file = "a.png", colors = "a.pal" }'
    yield _project(rom, PLAY.format("all"), table, {"a.png": _asset("firefly.png")})


def _screen_tool():
    tiles, names = {"a.chr": art("tiles.chr")}, art("garden.nam")
    palette, figure = bytes([15, 10, 26, 41] * 4), bytes([56, 16, 0, 56, 56, 17, 64, 64])
    session = f"""NSTssTXT\nVarPalBank=0\nVarBankActive=0\nVarNameW=32\nVarNameH=30
VarSpriteGridX=64\nVarSpriteGridY=64\nPalette={palette.hex()}00[30]
CHRMain={art("tiles.chr")[:512].hex()}00[1e00]\nNameTable=01[20]0203[39f]\nAttrTable=55[40]
MetaSprites={figure.hex()}ff[fff8]\n"""
    yield _project('screens.a = "a.nss"', SHOW, {"a.nss": session})
    yield _project('sprites.a = "a.nss"', PLAY.format("all"), {"a.nss": session})
    rom = 'sprites.a = { file = "a.msb", chr = "a.chr", palette = [15, 7, 38, 55], table = 0 }'
    bank = {"a.msb": b"@@" + figure.ljust(1 << 16, b"\xff")}
    yield _with_manifest(_project(rom, PLAY.format("all"), bank, tiles))
    rom = 'screens.a = { file = "a.nam", chr = "a.chr", attributes = "a.atr", palette = "a.pal" }'
    parts = {"a.nam": names[:960], "a.atr": names[960:], "a.pal": palette}
    yield _with_manifest(_project(rom, SHOW, parts, tiles))
    packed = b"\xfe" + b"\1\xfe\xff" * 4 + b"\xfe\0"
    yield _project('chr = "a.chr"\nscreens.a = "a.rle"', SHOW, {"a.rle": packed}, tiles)


def _sprite_json():
    tiles, bat = {"a.chr": art("tiles.chr")}, json.loads(art("bat.json")) | {"name": "a"}
    for version in (2, 3, 4, 5):
        own = {"a.json": bat | {"version": version, "origin": {"x": 0, "y": 0}, "pattern_table": 0}}
        yield _project('chr = "a.chr"\nmetasprites = ["a.json"]', PLAY.format("fly"), own, tiles)
    rom = 'sprites.a = { file = "a.json", chr = "a.chr", palette = [15, 1, 2, 3, 15, 7, 38, 55] }'
    yield _project(rom, PLAY.format("fly"), {"a.json": bat}, tiles)
    size = {"w": 16, "h": 16}
    frame = {"spriteSourceSize": size | {"x": 0, "y": 0}, "sourceSize": size, "rotated": False}
    frames = [frame | {"frame": size | {"x": x, "y": 0}, "duration": 100} for x in (0, 16)]
    tag = {"name": "walk", "from": 0, "to": 1, "direction": "pingpong", "repeat": "2"}
    meta = {"image": "hero.png", "frameTags": [tag], "scale": "1"}
    key = {"frame": 0, "bounds": {"x": 1, "y": 1, "w": 9, "h": 9}, "pivot": {"x": 4, "y": 8}}
    meta |= {"layers": [{"name": "a", "blendMode": "normal"}], "version": "1.3.7"}
    meta["slices"] = [{"name": "feet", "keys": [key]}]
    for names in (("a (b) 0.ase", "a (c) 1.ase"), ("a #walk 0.ase", "a #walk 1.ase"), "02"):
        own = {"a.json": {"frames": dict(zip(names, frames, strict=True)), "meta": meta}}
        rom = 'sprites.a = { file = "a.json", anchor = "feet", box = "feet" }'
        yield _project(rom, PLAY.format("walk"), own, {"hero.png": _asset("hero.png")})
    for listed in (frames, dict(zip("ab", frames, strict=True))):
        own, sheet = {"a.json": {"frames": listed, "meta": meta}}, {"hero.png": _asset("hero.png")}
        yield _project('sprites.a = "a.json"', PLAY.format("walk"), own, sheet)


def _tiled():
    flipped = [cell | n % 8 << 29 for n, cell in enumerate(CELLS)]
    files = {"a.tmx": MAP.format('encoding="csv"', str(flipped)[1:-1]), "t.tsx": TILESET}
    yield _project('screens.a = "a.tmx"', SHOW, files, {"hero.png": _asset("hero.png")})
    rom, sheet = 'screens.a = { file = "a.tmx", animated = true }', {"hero.png": _asset("hero.png")}
    yield _project(rom, SHOW, {"t.tsx": ANIMATED_TILESET}, sheet | {"a.tmx": files["a.tmx"]})
    data = struct.pack("<240I", *CELLS)
    maps = [{"a.tmj": JSON_MAP, "t.tsj": JSON_TILESET}] * 2
    maps.append({"a.tmx": MAP.format('encoding="csv"', str(CELLS)[1:-1]), "t.tsx": TILESET})
    maps.append({"a.tmx": INFINITE_MAP, "t.tsx": TILESET, "b.tx": TEMPLATE, "c.tj": JSON_TEMPLATE})
    packings = {"zlib": zlib.compress(data), "gzip": gzip.compress(data, mtime=0)}
    for name, packed in (packings | {"zstd": zstd.compress(data)}).items():
        how = f'encoding="base64" compression="{name}"'
        maps.append({"a.tmx": MAP.format(how, base64.b64encode(packed).decode()), "t.tsx": TILESET})
    for files in maps:
        name, sheet = next(iter(files)), {"hero.png": _asset("hero.png")}
        for rom, statement in (
            (f'screens.a = {{ file = "{name}", at = [0, 0] }}', SHOW),
            (f'data.a = "{name}"', "W := data.a[W, 0]"),
            (f'data.a = {{ file = "{name}", layer = "collision" }}', "W := data.a[W].X"),
        ):
            yield _with_manifest(_project(rom, statement, files, sheet))


def _worlds():
    def world(name, files, fixed=None, options=""):
        rom = f'worlds.a = {{ file = "{name}"{options} }}'
        return _with_manifest(_project(rom, "nes.show_world(worlds.a, 0, 0)", files, fixed))

    hero, csv = {"hero.png": _asset("hero.png")}, MAP.format('encoding="csv"', str(CELLS)[1:-1])
    yield world("a.png", {"a.png": _asset("garden.png")})
    yield world("a.tmx", {"a.tmx": csv, "t.tsx": ANIMATED_TILESET}, hero)
    yield world("a.tmj", {"a.tmj": JSON_MAP, "t.tsj": JSON_TILESET}, hero)
    templates = {"b.tx": TEMPLATE, "c.tj": JSON_TEMPLATE}
    yield world("a.tmx", {"a.tmx": INFINITE_MAP, "t.tsx": TILESET} | templates, hero)
    levels.sheet(saved := io.BytesIO(), levels.LDTK_TILES)
    tiles = {"art/t.png": saved.getvalue()}
    yield world(
        "a.tmx", {"a.tmx": LEVEL}, tiles, ', markers = ["Top"], solid = ["brick"], scale = 1'
    )
    yield world("a.ldtk", {"a.ldtk": levels.ldtk_project()}, tiles)
    project, level = levels.with_separate_level(levels.ldtk_project())
    level |= {"bgRelPath": "art/t.png"}
    level["__bgPos"] = {"cropRect": [0, 0, 8, 8], "scale": [1, 1], "topLeftPx": [8, 0]}
    yield world("a.ldtk", {"a.ldtk": project, "a/Cave.ldtkl": level}, tiles, ', level = "Cave"')


def _data():
    yield _project(
        'data.a = "a.csv"', "W := data.a[W].X", {"a.csv": 'X,"Top speed"\n1,-2\n300,4\n'}
    )
    titled = 'sep=;\nWaves\n# a note\n;"X"; Y\n;1;$2A\n;3.0;4\t\n'
    yield _project('data.a = "a.csv.txt"', "W := data.a[W].X", {"a.csv.txt": titled})
    yield _project('data.a = "a.tsv"', "W := data.a[W, 0]", {"a.tsv": "1\t2\n3\t400\n"})
    yield _project('data.a = "a.bin"', "W := data.a[W]", {"a.bin": bytes(range(40))})


def _sound():
    for seed in range(4):
        song, effect = ({"a.txt": random_module(seed, ends=ends)} for ends in (False, True))
        yield _project('music.a = "a.txt"', "nes.play_music(music.a)", song)
        yield _project(
            'sounds.a = { file = "a.txt", song = 1 }', "nes.play_sound(sounds.a)", effect
        )
    yield _project(
        'music.a = "a.txt"',
        "nes.play_music(music.a)",
        {"a.txt": random_module(1, everything=True, fork=True)},
    )
    notes = "Time='0' Value='A3' Duration='9' Release='2' Instrument='Lead' SlideTarget='C2'"
    for name, data in (("a.ftm", ftm()), ("a.txt", famistudio(notes))):
        yield _project(f'music.a = "{name}"', "nes.play_music(music.a)", {name: data})
    for name, data in (("a.wav", wav(sine(900, 0.01))), ("a.dmc", KICK)):
        yield _project(f'sounds.a = "{name}"', "nes.play_sound(sounds.a)", {name: data})
    yield _project(NOTES, "nes.play_sound(sounds.a); nes.play_sound(sounds.b)", {})


def _manifests():
    yield _project(SETTINGS, PLAY.format("walk"), {}, {"hero.png": _asset("hero.png")})


@cache
def groups():
    """Each group's seeds, and its share of the inputs."""
    shares = {_programs: 16, _long_programs: 18, _kernels: 6, _manifests: 10, _pictures: 8, _raw: 3}
    shares |= {_screen_tool: 7, _sprite_json: 10, _tiled: 10, _data: 3, _sound: 9, _films: 8}
    shares |= {_worlds: 12}
    return {make.__name__[1:]: (list(make()), share) for make, share in shares.items()}
