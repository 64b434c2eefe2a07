"""Compares a screenshot with a stored one, and shows how they differ."""

from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

from nes_pascal.assets.reading.pictures import is_signed, open_image, signed_png
from nes_pascal.build.files import INPUTS, read_input, replace_file
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.testing.colors import as_previewed

SCALE, GAP, HEADING = 2, 8, 24


def _stored(path: Path) -> Image.Image:
    return open_image(read_input(str(path), INPUTS["screens"])).convert("RGB")


def _write(path: Path, picture: Image.Image) -> None:
    if path.exists() and not is_signed(read_input(str(path), INPUTS["screens"])):
        message = "nes-pascal did not record this file, so it does not replace it"
        raise Failure.of(Code.OUTPUT_CONFLICT, Location(str(path)), message, "choose another name")
    replace_file(str(path), signed_png(picture))


def record(shot: Image.Image, path: Path) -> bool:
    """Says whether it wrote. An equal picture stays, as Pillows compress differently."""
    if is_new := not path.exists() or _stored(path).tobytes() != shot.tobytes():
        _write(path, shot)
    return is_new


def _changed_pixels(stored: Image.Image, shot: Image.Image) -> Image.Image:
    red, green, blue = ImageChops.difference(stored, shot).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda n: 255 * (n > 0))


def _side_by_side(panels: dict[str, Image.Image]) -> Image.Image:
    width, height = (SCALE * side for side in next(iter(panels.values())).size)
    sheet = Image.new("RGB", (len(panels) * (width + GAP) + GAP, HEADING + height + GAP), "white")
    for number, (title, panel) in enumerate(panels.items()):
        left = GAP + number * (width + GAP)
        ImageDraw.Draw(sheet).text((left, 4), title, "black", font_size=14)
        sheet.paste(panel.resize((width, height), Image.Resampling.NEAREST), (left, HEADING))
    return sheet


def mismatch(shot: Image.Image, path: Path, work_folder: Path) -> str:
    """What is wrong, if anything. Pictures that show it are left in the work folder."""
    if not path.exists():
        _write(seen := work_folder / f"{path.stem}.seen.png", shot)
        return f"there is no {path}\nthe game shows {seen}"
    if (stored := _stored(path)).size != shot.size:
        return f"{path} is {stored.width}x{stored.height}, and a screen is 256x240"
    if not (box := (changed := _changed_pixels(stored, shot)).getbbox()):
        return ""
    marked = shot.convert("L").point(lambda value: value // 2).convert("RGB")
    marked.paste("#f0f", mask=changed)
    sheet = _side_by_side(
        {"Stored": as_previewed(stored), "Now": as_previewed(shot), "Differences": marked}
    )
    _write(shown := work_folder / f"{path.stem}.diff.png", sheet)
    left, top, right, bottom = box
    return (
        f"{changed.histogram()[255]} pixels differ from {path}, within x={left}..{right - 1}, "
        f"y={top}..{bottom - 1}\nsee {shown}"
    )
