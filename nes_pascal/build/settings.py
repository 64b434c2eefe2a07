"""How one ROM is to be built. The manifest, the flags and the builders all come down to this."""

from typing import NamedTuple

CHOICES = {
    "mirroring": ("horizontal", "vertical"),
    "mapper": ("nrom",),
    "optimize": ("speed", "size", "none"),
}
MAX_QUEUE = 127


class RomSettings(NamedTuple):
    """The fields are the manifest's keys."""

    source: str = ""
    output: str = ""
    mirroring: str = "horizontal"
    mapper: str = "nrom"
    optimize: str = "speed"
    background_queue: int = 4
    chr: str = ""
    nametable: str = ""
    metasprites: tuple[str, ...] = ()
    collision_map: str = ""

    def inputs(self) -> list[tuple[str, str]]:
        """Each file, after the key that names it."""
        single = [
            (key, getattr(self, key)) for key in ("source", "chr", "nametable", "collision_map")
        ]
        return [each for each in single if each[1]] + [("metasprites", p) for p in self.metasprites]
