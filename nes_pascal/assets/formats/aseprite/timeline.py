"""Works out which frame of the drawing each picture in an export shows.

Tags count the drawing's frames, but the export lists pictures: Split Layers gives several for one
frame, Ignore Empty gives none, and Split Tags repeats some. Only their names tell, which by default
are `title (layer) #tag number.aseprite`.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from nes_pascal.assets.formats.aseprite.entries import MAX_LISTED
from nes_pascal.assets.reading.film import Tag
from nes_pascal.assets.reading.nodes import Node

_MAX_NAME = 200
_EDITORS = re.compile("aseprite|libresprite", re.I)  # packers write this format with other names
_NUMBERED_FILE = re.compile(r"(.*?)(?: ([0-9]{1,5}))?\.[a-z]\w*", re.I)
_LAST_NUMBER = re.compile(r"(|.*[^0-9])([0-9]{1,5})([^0-9]*)")
# Under Ignore Empty these made the tags count the pictures, unless layers were exported apart.
_RENUMBERING_VERSIONS = re.compile(
    r"1\.1\.[89]|1\.1\.1[0-9]|1\.2(-beta([2-9]|1[0-9])|(?![-.]))|1\.2-x|1\.2\.([12]?[0-9]|3[0-4])\b"
    r"|1\.3-beta([1-9]|1[0-4])\b"
)


class Name(NamedTuple):
    title: str
    layer: str | None
    tag: str | None
    number: int


class Timeline(NamedTuple):
    frames: dict[int, list[int]]  # the pictures of each, from back to front
    has_layers: bool = False
    has_gaps: bool = False  # empty frames were left out, and no tag says where they belong
    doubt: str = ""  # why the pictures may not be the frames that they are taken for


def _parsed(text: str, tags: Sequence[Tag]) -> Name | None:
    if not (match := _NUMBERED_FILE.fullmatch(text)):
        return None
    rest, tag, layer = match[1], None, None
    before, mark, after = rest.rpartition(" #")
    if mark and (any(each.name == after for each in tags) if tags else ")" not in after):
        rest, tag = before, after
    if rest.endswith(")") and " (" in rest:
        rest, _, layer = rest.partition(" (")
    return Name(rest, layer, tag, int(match[2] or 0))


def _custom(text: str) -> Name | None:
    """All that can be seen in an Item Filename of the artist's own is its last number."""
    match = _LAST_NUMBER.fullmatch(text)
    return Name(match[1] + match[3], None, None, int(match[2])) if match else None


def _of_one_title(names: list[Name | None]) -> list[Name]:
    found = [name for name in names if name]
    return found if len(found) == len(names) and len({n.title for n in found}) == 1 else []


def timeline_of(texts: list[str], tags: Sequence[Tag], meta: Node) -> Timeline:
    as_listed = Timeline({n: [n] for n in range(len(texts))})
    if not _EDITORS.search(str(meta.get("app", "aseprite").value)):
        return as_listed
    texts = [text if len(text) <= _MAX_NAME else "" for text in texts]
    version = str(meta.get("version", "").value)
    custom = [_custom(text) for text in texts]
    for names in map(_of_one_title, ([_parsed(text, tags) for text in texts], custom)):
        if names and (timeline := _by_name(names, tags, version, as_listed)):
            return timeline
    return as_listed._replace(doubt=_doubt(texts, list(filter(None, custom)), tags, meta))


def _rises(names: list[Name]) -> bool:
    return all(one.number < other.number for one, other in pairwise(names))


def _has_layers(names: list[Name]) -> bool:
    """Layers in different groups can have one name, and then only the numbers start again."""
    if len({name.layer for name in names}) > 1:
        return True
    restarts = any(a.tag == b.tag and b.number < a.number for a, b in pairwise(names))
    return names[0].layer is not None and restarts and len(set(names)) < len(names)


def _by_name(
    names: list[Name], tags: Sequence[Tag], version: str, as_listed: Timeline
) -> Timeline | None:
    has_layers = _has_layers(names)
    if any(name.tag is not None for name in names):
        return _by_tag(names, tags, has_layers)
    if not has_layers and not _rises(names):
        is_shuffled = len({name.number for name in names}) == len(names)
        return as_listed._replace(doubt="its pictures are out of order") if is_shuffled else None
    frames: dict[int, list[int]] = {}
    for place, name in sorted(enumerate(names), key=lambda pair: pair[1].number):
        frames.setdefault(name.number, []).append(place)
    if has_layers or frames == as_listed.frames:
        return Timeline(frames, has_layers, not tags and max(frames) >= len(frames))
    if list(frames) == list(range(1, len(names) + 1)) and all(t.last < len(names) for t in tags):
        # Either the first frame was empty, or the Item Filename has `{frame1}`.
        return as_listed._replace(doubt="its pictures are numbered from 1" if tags else "")
    if not tags or (names[0].layer is None and _RENUMBERING_VERSIONS.match(version)):
        return as_listed._replace(has_gaps=True)
    return Timeline(frames)


def _by_tag(names: list[Name], tags: Sequence[Tag], has_layers: bool) -> Timeline | None:
    """Each tag's pictures are numbered from 0."""
    groups: dict[tuple[str | None, int], list[int]] = {}
    for place, name in enumerate(names):
        groups.setdefault((name.tag, name.number), []).append(place)
    if not has_layers and len(groups) < len(names):
        return None
    if not tags:
        return Timeline(dict(enumerate(groups.values())), has_layers)
    by_name, frames = {tag.name: tag for tag in tags}, dict[int, list[int]]()
    for (name_of_tag, number), places in groups.items():
        tag = by_name.get(name_of_tag or "")
        if not tag or tag.first + number > tag.last:
            return None
        frames.setdefault(tag.first + number, places)
    return Timeline(dict(sorted(frames.items())), has_layers)


def _doubt(texts: list[str], names: list[Name], tags: Sequence[Tag], meta: Node) -> str:
    """Of an export whose names could not be followed."""
    end = max((tag.last + 1 for tag in tags), default=0)
    if end == len(texts) == sum(tag.last + 1 - tag.first for tag in tags):
        return ""  # its tags cover each picture once
    if not tags:
        layers = [each.get("name").value for each in meta.get("layers", []).items(0, MAX_LISTED)]
        apart = [name for name in layers if 0 < sum(str(name) in t for t in texts) < len(texts)]
        return "its layers seem to be split" if len(apart) > 1 else ""
    if end > len(texts):
        return "its tags count more frames than it has"
    named = list(filter(None, texts))
    skips = any(a.title == b.title and b.number != a.number + 1 for a, b in pairwise(names))
    restarts = end < len(texts) and not _rises(names)
    is_odd = skips or restarts or len(set(named)) < len(named)
    return "its pictures are not named in one run of numbers" if is_odd else ""
