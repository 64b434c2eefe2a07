"""Finds a frame's anchor and box, in the manifest or in Aseprite's slices."""

from collections.abc import Sequence

from nes_pascal.assets.formats.sheets import Marks
from nes_pascal.assets.models.sprites import Box
from nes_pascal.assets.reading.film import Slice, SliceKey
from nes_pascal.assets.reading.request import Request

_USUAL_NAMES = {"anchor": ("anchor", "origin", "pivot"), "box": ("box", "hitbox", "collision")}


def named_slice(request: Request, slices: Sequence[Slice], option: str) -> Slice | None:
    if not isinstance(name := request.options.get(option), str):
        return None
    if found := [each for each in slices if each.name.lower() == name.lower()]:
        return next((each for each in found if each.name == name), found[0])
    names = ", ".join(f"`{each.name}`" for each in slices[:16])
    hint = f"it has {names}" if slices else "slices are drawn in Aseprite"
    raise request.failure(f"`{option}` names the slice `{name}`, which this file lacks", hint)


class Marker:
    def __init__(self, request: Request, slices: Sequence[Slice], implied: Sequence[Slice]) -> None:
        """Those in `implied` count without being named in the manifest."""
        self.options = request.options
        self.anchor = named_slice(request, slices, "anchor")
        self.box = named_slice(request, slices, "box")
        if "anchor" not in self.options:
            pivoted = [each for each in implied if any(key.pivot for key in each.keys)]
            self.anchor = _usual(implied, "anchor") or (pivoted[0] if len(pivoted) == 1 else None)
        if "box" not in self.options:
            self.box = _usual(implied, "box")

    def marks(self, frame: int, corner: tuple[int, int] = (0, 0)) -> Marks:
        """`corner` is where on the canvas the figure starts."""
        anchor, box = self.options.get("anchor"), self.options.get("box")
        if self.anchor:
            key = self.anchor.at(frame)
            anchor = _point(key, corner) if key else None
        if self.box:
            key = self.box.at(frame) or SliceKey(frame, *corner, 0, 0, None)
            box = key.x - corner[0], key.y - corner[1], key.width, key.height
        return Marks((anchor[0], anchor[1]) if anchor else None, Box(*box) if box else None)


def _usual(slices: Sequence[Slice], option: str) -> Slice | None:
    return next((each for each in slices if each.name.lower() in _USUAL_NAMES[option]), None)


def _point(key: SliceKey, corner: tuple[int, int]) -> tuple[int, int]:
    x, y = key.pivot or (key.width // 2, key.height // 2)
    return key.x + x - corner[0], key.y + y - corner[1]
