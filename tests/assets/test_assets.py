import json
import re

import pytest
from PIL import Image
from support.roms import art, sprite_asset

from nes_pascal.assets.formats.png2chr import read_png2chr
from nes_pascal.assets.formats.raw import read_chr, read_collision_map
from nes_pascal.assets.models.tiles import decode
from nes_pascal.diagnostics import Failure, Source, render


def sprites(change):
    asset = sprite_asset("s", {"a": [[(0, 0, 5)]]})
    change(asset, asset["animations"][0], asset["animations"][0]["frames"][0])
    return read_png2chr(Source("s.json", json.dumps(asset).encode()))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda root, _, __: root.pop("format"), "E6014"),
        (lambda root, _, __: root.update(version=1), "E6015: `version` must be"),
        (lambda root, _, __: root.update(animations={}), "E6016: `animations` must be a list"),
        (lambda root, a, _: root["animations"].append(a), "animation `a` has the name of another"),
        (
            lambda _, __, f: f.update(duration=0),
            "`duration` of the 1st frame of animation `a` is 0",
        ),
        (lambda _, __, f: f["sprites"][0].update(x=121), "is 121, and must be from -128 to 120"),
        (lambda _, __, f: f["sprites"][0].pop("tile"), "`tile` of the 1st sprite of the 1st frame"),
        (lambda root, _, __: root.update(version=2, chr={"final_tile_count": 5}), "E6017"),
        (lambda root, _, __: root.update(version=5, pattern_table=1), "E6017"),
    ],
)
def test_sprite_errors_point_into_the_file(change, expected):
    with pytest.raises(Failure) as caught:
        sprites(change)
    assert expected in render(caught.value.diagnostics)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ((b'"tile": 5', b'"tile": -5'), "s.json:3:40: error E6016: `tile` of the 1st sprite"),
        ((b"5}", b"5,}"), "s.json:3:4[12]: .* no comma may follow the last item"),
        ((b"]}]}]}", b""), "this is not JSON: the file ends too soon"),
        ((b'"a"', b'"art\\hero"'), "a backslash must be doubled"),
        ((b"\n", b"// a note\n"), "it cannot have comments"),
        ((b"{", b"{\0"), "zero bytes, as UTF-16 does"),
    ],
)
def test_mistakes_in_json_are_located_and_in_plain_words(edit, expected):
    text = b"""{"format": "png2chr-studio-animation", "version": 5, "name": "s",
"animations": [{"name": "a", "frames": [{"duration": 2.0, "sprites": [
{"x":0, "y":0, "attributes":0, "tile": 5}]}]}]}"""
    assert read_png2chr(Source("s.json", text)).animations["a"].frames[0].duration == 2
    with pytest.raises(Failure) as caught:
        read_png2chr(Source("s.json", text.replace(*edit)))
    assert re.search(expected, render(caught.value.diagnostics))


def test_both_ways_of_saying_that_an_animation_plays_once():
    assert sprites(lambda *_: None).animations["a"].loops
    assert not sprites(lambda _, a, __: a.update(loop=False)).animations["a"].loops
    assert not sprites(lambda _, a, __: a.update(playback="once")).animations["a"].loops


@pytest.mark.parametrize(
    ("name", "reader"), [("hero.json", read_png2chr), ("garden.cmap", read_collision_map)]
)
def test_text_as_people_save_it(name, reader):
    saved = b"\xef\xbb\xbf\r\n" + art(name).replace(b"\n", b" \r\n\r\n")
    assert reader(Source(name, saved)) == reader(Source(name, art(name)))


def test_a_collision_map_error_has_its_line_and_column():
    with pytest.raises(Failure) as caught:
        read_collision_map(Source("m", art("garden.cmap").replace(b"1", b"x", 1)))
    assert "m:5:1: error E6021" in render(caught.value.diagnostics)


@pytest.mark.parametrize(
    ("saving", "values"),
    [({}, [0, 1, 2, 3]), ({"transparency": 0}, [0, 1, 2, 3]), ({"transparency": 2}, [1, 2, 0, 3])],
)
def test_an_indexed_sheet_of_tiles_keeps_its_order(saving, values, tmp_path):
    image = Image.frombytes("P", (8, 8), bytes([0, 1, 2, 3] * 16))
    image.putpalette([255, 0, 255, 255, 255, 255, 200, 0, 0, 0, 0, 0])
    image.save(tmp_path / "c.png", **saving)
    assert list(decode(read_chr("c.png", (tmp_path / "c.png").read_bytes())[:16])) == values * 16
