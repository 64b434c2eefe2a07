"""Links each song or sound with the driver, and lists songs in an NSF file.

Each has the addresses from $9000 up to itself, in pages that the file's first page maps.
"""

from pathlib import Path

from nes_pascal.assets.models.sound.songs import Song, Sound
from nes_pascal.assets.pack.shelf import Shelf, packed_bytes
from nes_pascal.assets.pack.sound.rom import Audio
from nes_pascal.build import toolchain
from nes_pascal.build.assembler import Assembler
from nes_pascal.build.objects import for_a_board
from nes_pascal.cartridge.boards import BOARDS
from nes_pascal.cartridge.timing import NTSC
from nes_pascal.diagnostics import Code, Failure, File, Location
from nes_pascal.runtime.files import BOARD_FILES, feature_sources

MENU, START, PLAY = 0x8000, 0x9000, 0x9003
PAGE_BYTES, PAGES = 0x1000, 7
_MOST_PAGES, _MOST_SONGS = 256, 255
_MOST_BYTES = PAGES * PAGE_BYTES - 0x800  # the driver has the rest
_FRAME_MICROSECONDS = 16639


class Linker:
    def __init__(self, folder: str) -> None:
        self.assembler, self.output = Assembler("ca65", folder), Path(folder, "output")

    def _linked(self, sources: dict[str, list[File]]) -> bytes:
        objects = map(toolchain.as_argument, self.assembler.objects(sources))
        try:
            toolchain.run(
                "ld65", ["-C", str(BOARD_FILES / "nsf.cfg"), "-o", str(self.output), *objects]
            )
        except toolchain.ToolFailed as error:
            raise toolchain.failure("ld65", str(error), "nsf.cfg") from None
        return self.output.read_bytes()

    def menu(self) -> bytes:
        linked = self._linked({"menu": for_a_board(BOARD_FILES / "nsf_menu.s", {})})
        return linked[: -PAGES * PAGE_BYTES]

    def image(self, asset: Song | Sound) -> bytes:
        """From START to the end of memory."""
        audio = (
            Audio([asset], None, NTSC) if isinstance(asset, Song) else Audio(None, [asset], NTSC)
        )
        audio.pack(shelf := Shelf(BOARDS["nrom"]))
        if (size := packed_bytes(shelf.lines)) > _MOST_BYTES:
            message = f"`{asset.name}` takes {size} bytes, and a preview has room for {_MOST_BYTES}"
            raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, Location(asset.path), message)
        names = "sound_tick", "music" if audio.songs else "sound_effects"
        sources = {name: for_a_board(feature_sources()[name], shelf.defines) for name in names}
        sources["nsf"] = for_a_board(BOARD_FILES / "nsf.s", {} if audio.songs else {"IS_SOUND": 1})
        sources["data"] = [
            File("assets", "\n".join(['.segment "RODATA"', *shelf.lines, ""]).encode())
        ]
        return self._linked(sources)


def _field(text: str) -> bytes:
    return text.encode("ascii", "replace")[:31].ljust(32, b"\0")


def nsf_of(title: str, menu: bytes, images: list[bytes]) -> bytes:
    numbers: dict[bytes, int] = {}  # of the pages after the first
    lists = []
    for image in images:
        pages = (image[n * PAGE_BYTES :][:PAGE_BYTES] for n in range(PAGES))
        lists.append([*(numbers.setdefault(page, len(numbers) + 1) for page in pages), 0])
    if len(numbers) >= _MOST_PAGES or len(images) > _MOST_SONGS:
        message = "these songs are more than an NSF file can hold"
        raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, Location(f"{title}.nsf"), message)
    header = b"NESM\x1a" + bytes([1, len(images), 1])
    header += b"".join(address.to_bytes(2, "little") for address in (MENU, MENU, PLAY))
    header += _field(title) + _field("<?>") * 2 + _FRAME_MICROSECONDS.to_bytes(2, "little")
    header += bytes([0, *lists[0][:PAGES]]) + bytes(8)
    first = menu + b"".join(map(bytes, lists))
    return header + first.ljust(PAGE_BYTES, b"\0") + b"".join(numbers)
