"""Whatever is ticked in Export Sprite Sheet, the figure is the same or a warning says so."""

import json

import pytest
from PIL import Image
from support.converting import converted_sprites, refusal, warnings
from support.roms import ROOT

HERO = Image.open(ROOT / "assets/hero.png")
LEFT, RIGHT = (HERO.crop((x, 0, x + 16, 16)) for x in (0, 16))
EMPTY = Image.new("RGBA", (16, 16))
FRAMES = [LEFT, EMPTY, RIGHT, LEFT.rotate(90), RIGHT.rotate(90)]
TAGS = [{"name": "blink", "from": 0, "to": 2}, {"name": "lie", "from": 3, "to": 3}]


def export(folder, pictures, tags=TAGS, padding=0, trims=False, **meta):
    """`pictures` are each a name and an image. It is written as a Hash, which can repeat a name."""
    sheet, entries = Image.new("RGBA", (24 * len(pictures), 24)), []
    for n, (name, image) in enumerate(pictures):
        left, top, right, bottom = (image.getbbox() or (0, 0, 1, 1)) if trims else (0, 0, 16, 16)
        sheet.paste(image.crop((left, top, right, bottom)), (24 * n + padding, padding))
        width, height = right - left, bottom - top
        entry = {
            "frame": {"x": 24 * n, "y": 0, "w": width + 2 * padding, "h": height + 2 * padding},
            "spriteSourceSize": {"x": left, "y": top, "w": width, "h": height},
            "sourceSize": {"w": 16, "h": 16},
        }
        entries.append(f'"{name}": {json.dumps(entry)}')
    sheet.save(folder / "s.png")
    meta = {"app": "https://www.aseprite.org/", "version": "1.3.7", "frameTags": tags} | meta
    text = f'{{"frames": {{{", ".join(entries)}}}, "meta": {json.dumps(meta)}}}'
    (folder / "s.json").write_text(text)
    return folder / "s.json"


def named(pattern, frames=FRAMES, first=0):
    return [(pattern.format(n), image) for n, image in enumerate(frames, first)]


def drawn(pictures):
    return [(name, image) for name, image in pictures if image.getbbox()]


def part(frames, top, bottom):
    return [each.crop((0, top, 16, bottom)).crop((0, -top, 16, 16 - top)) for each in frames]


def seen(entry):
    """Without the numbers of its tiles."""
    asset = converted_sprites(entry)
    return {
        name: [[(c.x, c.y, asset.tiles[c.tile]) for c in f.components] for f in animation.frames]
        for name, animation in asset.animations.items()
    }


PLAIN = named("hero {}.aseprite")
LEGS, HEAD = part(FRAMES, 5, 16), part(FRAMES, 0, 5)
LAYERS = named("hero (Legs) {}.aseprite", LEGS) + named("hero (Head (big)) {}.aseprite", HEAD)
BY_TAG = named("hero #lie {}.aseprite", FRAMES[3:4]) + named("hero #blink {}.aseprite", FRAMES[:3])
SAME = {
    "inner padding": (PLAIN, {"padding": 2}),
    "inner padding and trim": (PLAIN, {"padding": 3, "trims": True}),
    "split layers": (LAYERS, {}),
    "split layers, trim and padding": (LAYERS, {"padding": 1, "trims": True}),
    "layers of one name": (named("a (L) {}.ase", LEGS) + named("a (L) {}.ase", HEAD), {}),
    "split tags": (BY_TAG, {}),
    "names that say nothing": (named("{}" + "x" * 300), {}),
}


@pytest.mark.parametrize("case", SAME)
def test_options_that_change_nothing(case, tmp_path):
    expected = seen(export(tmp_path, PLAIN))
    path = export(tmp_path, SAME[case][0], **SAME[case][1])
    assert seen(path) == expected and not warnings(path, "sprites")


@pytest.mark.parametrize("pictures", [PLAIN, LAYERS, BY_TAG, named("{}")], ids=range(4))
def test_ignore_empty_keeps_tags_on_their_frames_and_warns(pictures, tmp_path):
    expected = seen(export(tmp_path, PLAIN))
    assert seen(path := export(tmp_path, drawn(pictures))) == expected
    assert "W1025: tag `blink` lacks 1 frame" in warnings(path, "sprites")


def test_old_versions_renumbered_their_tags(tmp_path):
    expected = seen(export(tmp_path, PLAIN))
    del expected["blink"][1]
    tags = [{"name": "blink", "from": 0, "to": 1}, {"name": "lie", "from": 2, "to": 2}]
    assert seen(path := export(tmp_path, drawn(PLAIN), tags, version="1.2.34.1-x64")) == expected
    assert "empty frames were left out" in warnings(path, "sprites")


def test_without_tags(tmp_path):
    expected = seen(export(tmp_path, PLAIN, []))
    assert seen(export(tmp_path, LAYERS, [])) == expected
    entry = {"file": tmp_path / "s.json", "animations": {"a": [5]}}
    assert "`animations` counts each layer's frames" in warnings(entry, "sprites")
    assert "empty frames were left out" in warnings(export(tmp_path, drawn(PLAIN), []), "sprites")
    assert seen(entry | {"animations": {"a": [1]}})["a"] == expected["all"][2:3]


SPLIT = {"tags": [], "layers": [{"name": "Legs"}, {"name": "Head"}]}
DOUBTS = {
    "tag `lie` has no frames in this export": (BY_TAG[1:], {}),
    "its pictures are out of order": (PLAIN[::-1], {}),
    "its pictures are numbered from 1": (named("hero {}.ase", first=1), {}),
    "not named in one run of numbers": (named("Legs{}", LEGS) + named("Head{}", HEAD), {}),
    "its layers seem to be split": (named("Legs{}", LEGS) + named("Head{}", HEAD), SPLIT),
    "has a blend mode or a z-index": (LAYERS, {"layers": [{"name": "L", "blendMode": "screen"}]}),
}


@pytest.mark.parametrize("expected", DOUBTS)
def test_what_cannot_be_put_right_is_not_silent(expected, tmp_path):
    pictures, options = DOUBTS[expected]
    assert expected in warnings(export(tmp_path, pictures, **options), "sprites")


def test_slices_count_only_where_the_manifest_names_them(tmp_path):
    key = {"frame": 0, "bounds": {"x": 3, "y": 2, "w": 10, "h": 13}, "pivot": {"x": 5, "y": 14}}
    expected = converted_sprites(export(tmp_path, PLAIN))
    path = export(tmp_path, PLAIN, slices=[{"name": "box", "keys": [key]}])
    assert converted_sprites(path) == expected
    by_name = converted_sprites({"file": path, "anchor": "box", "box": "box"})
    assert by_name == converted_sprites({"file": path, "anchor": [8, 16], "box": [3, 2, 10, 13]})


def test_a_mistake_is_told_in_the_exports_terms(tmp_path):
    path = export(tmp_path, PLAIN, [TAGS[0] | {"direction": "up"}])
    assert "`direction` of tag `blink` of the export must be one of" in refusal(path, "sprites")
