"""Converts a ROM's assets, each again only when one of its files has changed."""

import os
from typing import NamedTuple

from nes_pascal.assets.models.interface import AssetInterface
from nes_pascal.build import steps
from nes_pascal.build.art_files import ArtFiles
from nes_pascal.build.asset_options import Asset
from nes_pascal.build.one_file import convert_one, listed_assets
from nes_pascal.build.settings import RomSettings
from nes_pascal.build.sources import plain_disk
from nes_pascal.diagnostics import Diagnostic, Failure
from nes_pascal.editor.reading.files import Stamp, stamp_of


class Converted(NamedTuple):
    kind: str
    given: str | Asset
    outputs: list[bytes]  # the neutral data and any interface; none if it has failed
    diagnostics: list[Diagnostic]
    stamps: dict[str, Stamp]

    @property
    def key(self) -> str:
        """In the manifest."""
        return self.kind if isinstance(self.given, str) else f"{self.kind}.{self.given.name}"

    @property
    def path(self) -> str:
        """Empty for a sound that is given by its notes."""
        return self.given if isinstance(self.given, str) else dict(self.given.files).get("file", "")

    @property
    def interface(self) -> AssetInterface:
        """As if it were the ROM's only asset."""
        return steps.asset_interface(self.outputs[1:], ["chr"], RomSettings())


class Art(NamedTuple):
    """Of one ROM."""

    interface: AssetInterface | None  # None if errors in the art leave its names unknown
    assets: list[Converted]
    conflicts: list[Diagnostic]  # among them

    def named(self, kind: str, name: str) -> Converted | None:
        return next((e for e in self.assets if e.key.lower() == f"{kind}.{name}".lower()), None)


def _convert(kind: str, given: str | Asset) -> Converted:
    finder = ArtFiles(plain_disk(kind))
    paths = [given] if isinstance(given, str) else [path for _, path in given.files]
    stamps = {path: stamp_of(path) for path in paths}
    try:
        outputs = convert_one(kind, given, finder)
        diagnostics = steps.warnings_in(outputs[0]) if kind in steps.NAMED else []
    except Failure as failure:
        outputs, diagnostics = [], failure.diagnostics
    others = [*finder.paths.values(), *(os.path.normpath(each.path) for each in finder.sought)]
    return Converted(kind, given, outputs, diagnostics, {p: stamp_of(p) for p in others} | stamps)


class Gallery:
    def __init__(self) -> None:
        self.converted: dict[tuple[str, str | Asset], Converted] = {}
        self.by_rom: dict[str, tuple[RomSettings, Art]] = {}

    def _current(self, listed: tuple[str, str | Asset]) -> Converted:
        known = self.converted.get(listed)
        if not known or any(stamp_of(path) != stamp for path, stamp in known.stamps.items()):
            known = self.converted[listed] = _convert(*listed)
        return known

    def art(self, rom: str, settings: RomSettings) -> Art:
        """It is the very same one while nothing changes."""
        assets = list(map(self._current, listed_assets(settings)))
        earlier, known = self.by_rom.get(rom, (None, None))
        if not known or earlier != settings or known.assets != assets:
            known = _gathered(assets, settings)
            self.by_rom[rom] = settings, known
        return known


def _gathered(assets: list[Converted], settings: RomSettings) -> Art:
    interfaces = [each for asset in assets for each in asset.outputs[1:]]
    if len(interfaces) < len(settings.metasprites) + len(settings.named_assets()):
        return Art(None, assets, [])
    try:
        kinds = {each.kind for each in assets}
        return Art(steps.asset_interface(interfaces, kinds, settings), assets, [])
    except Failure as failure:
        return Art(None, assets, failure.diagnostics)
