"""What the link is given, and what it comes to once a board is chosen."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from nes_pascal.build.store import Store
from nes_pascal.cartridge.boards import AUTO
from nes_pascal.cartridge.model import Cartridge
from nes_pascal.debuginfo.layout import FarUse, Written

if TYPE_CHECKING:
    from nes_pascal.build.packing import Packer


class Parts(NamedTuple):
    """The objects are for a board without banks. The functions are called only if that fails."""

    program: str
    assets: str  # an empty file if no such board will do
    assembly: Sequence[str]  # the user's own
    runtime: Sequence[str]  # in the order of the features
    info: bytes
    code: Callable[[], bytes]
    packer: Callable[[], "Packer"]
    ca65: str = "ca65"
    ld65: str = "ld65"
    store: Store | None = None  # for the objects that the link makes


class Fitted(NamedTuple):
    cartridge: Cartridge
    objects: Sequence[str]
    runtime_objects: int  # how many of the last are the runtime's
    program_objects: int = 1  # and how many of the first are the program's
    written: Sequence[Written] = ()
    far_uses: Sequence[FarUse] = ()
    stack: int = 0  # bytes at most, if not as the compiler has counted


def reason_for(packer: "Packer", refused: str, resource: str, is_first: bool = False) -> str:
    """Why `auto` has gone past a board."""
    if packer.settings.mapper != AUTO:
        return ""
    if packer.needs.assets.has_bands and packer.has_worlds:
        return "a world has parallax"
    if packer.has_saves and is_first:
        return "the program saves games"
    if packer.needs.assets.has_animated_screens and is_first and resource == "CHR":
        return (
            "a world or a screen has animated tiles"
            if packer.has_worlds
            else "a screen has animated tiles"
        )
    room = {"CHR": "room for tiles", "fixed bank": "room in its fixed bank"}.get(resource, resource)
    return f"`{refused}` has too little {room}"
