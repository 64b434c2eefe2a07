"""Names for things: those that Pascal can say, and those that messages use."""

import re

COLLISION_LAYERS = frozenset({"collision", "collisions", "solid"})
MARKER_NAMES = frozenset({"actors", "enemies", "entities", "markers", "spawns", "sprites"})
# The lexer's list, which is in a later layer. A test holds the two together.
_RESERVED = frozenset(
    """program type const var procedure function begin end if then else while do repeat until for
    to downto array of record not and or true false break continue inc dec""".split()  # noqa: SIM905
)


def as_identifier(text: str) -> str:
    """Pascal needs one, so `Hero walk-left` becomes `Hero_walk_left`."""
    name = re.sub(r"\W+", "_", text.strip())
    return f"_{name}" if name[:1].isdigit() else name


def unreserved(name: str) -> str:
    """Pascal cannot say `hero.end`, so that becomes `hero._end`."""
    return f"_{name}" if name.lower() in _RESERVED else name


def ordinal(number: int) -> str:
    """Editors count from 1 and the manifest from 0, but "the 2nd" is the same to both."""
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
