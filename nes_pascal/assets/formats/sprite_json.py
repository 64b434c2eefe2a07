"""Opens a figure's JSON, and tells Aseprite's from PNG2CHR Studio's."""

from typing import Any

from nes_pascal.assets.reading.json_document import Pairs, parse_json
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.diagnostics import Code, File, Source


def _grouped(pairs: Pairs) -> Any:
    """Aseprite's Hash of frames becomes its Array, since two frames can have one name."""
    if all(isinstance(each, dict) for _, each in pairs) and any("frame" in v for _, v in pairs):
        return [each | {"filename": name} for name, each in pairs]
    return dict(pairs)


def open_sprite_json(file: File) -> Node:
    return parse_json(Source(*file), Code.SPRITES_NOT_JSON, Code.SPRITES_CONTENT, _grouped)


def sheet_named_by(root: Node, file: File) -> str | None:
    """None unless it is Aseprite's."""
    if not isinstance(root.value, dict) or "frames" not in root.value:
        return None
    stem = file.path.replace("\\", "/").rpartition("/")[2].rpartition(".")[0]
    return root.get("meta", {}).get("image", f"{stem}.png").of(str)
