"""The outlines of objects, as polygons."""

from collections.abc import Iterator
from math import cos, radians, sin, tau

ELLIPSE_POINTS = 128
Point = tuple[float, float]


def rectangle(x: float, y: float, width: float, height: float) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def ellipse(width: float, height: float) -> list[Point]:
    angles = (tau * n / ELLIPSE_POINTS for n in range(ELLIPSE_POINTS))
    return [(width * (1 + cos(a)) / 2, height * (1 + sin(a)) / 2) for a in angles]


def placed(points: list[Point], left: float, top: float, degrees: float) -> list[Point]:
    """An object turns clockwise about its position."""
    across, down = cos(radians(degrees)), sin(radians(degrees))
    return [(left + x * across - y * down, top + x * down + y * across) for x, y in points]


def spans(outline: list[Point], y: float) -> Iterator[tuple[float, float]]:
    """The stretches of a level line that are inside an outline."""
    crossings = sorted(
        x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for (x0, y0), (x1, y1) in zip(outline, outline[1:] + outline[:1], strict=True)
        if (y0 <= y) != (y1 <= y)
    )
    return zip(crossings[::2], crossings[1::2], strict=True)
