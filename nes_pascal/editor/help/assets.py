"""The names that assets give to a program, and the files and the pictures behind them."""

from base64 import b64encode
from io import BytesIO
from textwrap import fill

from PIL import Image

from nes_pascal.assets import preview
from nes_pascal.assets.models.colors import TABLES
from nes_pascal.assets.models.interface import AssetInterface
from nes_pascal.assets.models.kinds import kind_numbers
from nes_pascal.assets.models.texts import as_written
from nes_pascal.build import steps
from nes_pascal.editor.reading.art import Art, Converted
from nes_pascal.editor.reading.meanings import AssetName
from nes_pascal.syntax.lexer import RESERVED

LARGEST_PICTURE = 320, 256  # VS Code cuts a hover off at 100,000 characters


def groups_in(assets: AssetInterface) -> dict[str, dict[str, str]]:
    """What may stand before a dot, with what may follow it and the type of that."""
    worlds = {name: "property" for world in assets.worlds for name in world.properties}
    worlds |= dict.fromkeys(kind_numbers(assets.worlds), "class")
    data = {f"{each.name}_{kind}": "class" for each in assets.data for kind in each.kinds}
    groups = {
        "screens": {each.name: "screen" for each in assets.screens},
        "worlds": worlds | {each.name: "world" for each in assets.worlds},
        "data": data | {each.name: "array" for each in assets.data},
        "music": {each.name: "song" for each in assets.music},
        "sounds": {each.name: "sound" for each in assets.sounds},
        **{each.name: dict.fromkeys(each.cells, "sheet_cell") for each in assets.sheets},
        **{
            each.name: dict.fromkeys(each.passages, "passage")
            | dict.fromkeys(each.phrases, "phrase")
            for each in assets.texts
        },
    }
    for figure in assets.sprites:
        frames = (f"{name}_{n}" for name, count in figure.animations.items() for n in range(count))
        own = dict.fromkeys(figure.animations, "animation")
        groups[figure.name] = own | {name: "frame" for name in frames if name not in own}
    return {
        f"_{name}" if name.lower() in RESERVED else name: own for name, own in groups.items() if own
    }


def sources_of(art: Art, name: AssetName) -> list[Converted]:
    """A class or a property may come from several worlds."""
    found = []
    for asset in (each for each in art.assets if each.outputs[1:]):
        for group, members in groups_in(asset.interface).items():
            is_of_the_group = group.lower().lstrip("_") == name.group.lstrip("_")
            keys = ("", *(each.lower().lstrip("_") for each in members))
            found += [asset] if is_of_the_group and name.member.lstrip("_") in keys else []
    return found


def wording(asset: Converted, name: AssetName) -> str:
    """What a passage or a phrase says."""
    for texts in steps.loaded([(asset.kind, asset.outputs[0])]).texts.values():
        for entry in texts.entries:
            if entry.name.lower().lstrip("_") == name.member.lstrip("_"):
                return f"```text\n{fill(as_written(entry.text))}\n```"
    return ""


def _markdown(image: Image.Image, name: str) -> str:
    image.save(data := BytesIO(), "PNG")
    return f"![{name}](data:image/png;base64,{b64encode(data.getvalue()).decode()})"


def rgb_of(color: int) -> tuple[int, int, int]:
    return TABLES["mesen"][color & 0x3F]


def swatch(color: int) -> str:
    return _markdown(Image.new("RGB", (48, 16), rgb_of(color)), f"colour ${color:02X}")


def picture(art: Art, asset: Converted, name: AssetName) -> str:
    """As the NES shows it. Empty for what has none."""
    tiles = [each for each in art.assets if each.kind == "chr" and each.outputs]
    assets = steps.loaded([(each.kind, each.outputs[0]) for each in (*tiles, asset)])
    if not (image := preview.picture_of(assets, name.member)):
        return ""
    scale = max(1, min(3, LARGEST_PICTURE[0] // image.width, LARGEST_PICTURE[1] // image.height))
    image = image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
    width, height = map(min, image.size, LARGEST_PICTURE)
    return _markdown(image.crop((0, image.height - height, width, image.height)), asset.key)
