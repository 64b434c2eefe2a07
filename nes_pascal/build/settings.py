"""How one ROM is to be built. The manifest, the flags and the builders all come down to this."""

import os
from typing import Any, NamedTuple

from nes_pascal.build.asset_options import KEYS, Asset, checked_assets
from nes_pascal.cartridge.boards import AUTO, BOARDS, REGIONS
from nes_pascal.diagnostics import Code, did_you_mean

CHOICES = {
    "mirroring": ("horizontal", "vertical"),
    "mapper": (AUTO, *BOARDS),
    "region": REGIONS,
    "sprite_size": ("8x8", "8x16"),
    "optimize": ("speed", "size", "none"),
}
MAX_QUEUE = 127
HIGHEST = {"background_queue": MAX_QUEUE, "save_slots": 16, "changed_cells": 255}
SINGLE_INPUTS = ("source", "chr", "nametable", "collision_map", "font")
INPUT_LISTS = ("metasprites", "asm", "profiles")
COMPILER_KEYS = (
    "optimize",
    "background_queue",
    "checks",
    "defines",
    "optional_assets",
    "region",
    "save_slots",
    "sprite_size",
    "changed_cells",
    "mapper",
)
CARTRIDGE_KEYS = ("mirroring", "mapper")
UNNAMED_ASSETS = ("nametable", "collision_map", "metasprites")  # that a program may leave unused
LINK_KEYS = ("fceux_labels",)


class RomSettings(NamedTuple):
    """The fields are the manifest's keys."""

    source: str = ""
    output: str = ""
    mirroring: str = "horizontal"
    mapper: str = AUTO
    region: str = "ntsc"
    save_slots: int = 3
    sprite_size: str = "8x8"
    changed_cells: int = 64
    optimize: str = "speed"
    background_queue: int = 4
    checks: bool = False
    fceux_labels: bool = False
    defines: tuple[str, ...] = ()
    optional_assets: tuple[str, ...] = ()
    unit_paths: tuple[str, ...] = ()
    asm: tuple[str, ...] = ()
    profiles: tuple[str, ...] = ()
    chr: str = ""
    nametable: str = ""
    metasprites: tuple[str, ...] = ()
    collision_map: str = ""
    font: str = ""
    screens: tuple[Asset, ...] = ()
    worlds: tuple[Asset, ...] = ()
    sheets: tuple[Asset, ...] = ()
    texts: tuple[Asset, ...] = ()
    sprites: tuple[Asset, ...] = ()
    data: tuple[Asset, ...] = ()
    music: tuple[Asset, ...] = ()
    sounds: tuple[Asset, ...] = ()

    def named_assets(self) -> list[tuple[str, Asset]]:
        return [(kind, asset) for kind in KEYS for asset in getattr(self, kind)]

    def inputs(self) -> list[tuple[str, str]]:
        """Each file, after the key that names it."""
        single = [(key, path) for key in SINGLE_INPUTS if (path := getattr(self, key))]
        listed = [(key, path) for key in INPUT_LISTS for path in getattr(self, key)]
        named = [
            (f"{kind}.{asset.name}", path)
            for kind, asset in self.named_assets()
            for _, path in asset.files
        ]
        return single + listed + named

    def relative_to(self, folder: str) -> "RomSettings":
        def moved(path: str) -> str:
            return path and os.path.normpath(os.path.join(folder, path))

        single: dict[str, Any] = {key: moved(getattr(self, key)) for key in SINGLE_INPUTS}
        keys = (*INPUT_LISTS, "unit_paths")
        lists: dict[str, Any] = {key: tuple(map(moved, getattr(self, key))) for key in keys}
        for kind in KEYS:
            lists[kind] = tuple(asset.with_files(moved) for asset in getattr(self, kind))
        return self._replace(**single, **lists)


class BadSetting(Exception):
    """Its arguments are what is wrong with the value, and perhaps a hint."""

    code = Code.BAD_SETTING


class BadMirroring(BadSetting):
    code = Code.BAD_MIRRORING


def _is_path(value: object) -> bool:
    return isinstance(value, str) and bool(value) and "\0" not in value


def _path(value: object) -> str:
    if not _is_path(value):
        hint = "give one file, without brackets" if isinstance(value, list) else ""
        raise BadSetting("must be a path in quotes", hint)
    return str(value).replace("\\", "/")


def _define(value: object) -> str:
    if not (isinstance(value, str) and value.isidentifier()):
        raise BadSetting('must list plain names, such as "DEMO"', "a define has no value")
    return value


def _asset_key(value: object) -> str:
    kind, _, name = str(value).partition(".")
    if not (isinstance(value, str) and (kind in KEYS if name else kind in UNNAMED_ASSETS)):
        raise BadSetting('must list the keys of assets, such as "screens.title" or "nametable"')
    return value.lower()


def checked(key: str, value: object) -> object:
    """The value as `RomSettings` holds it."""
    default = RomSettings._field_defaults[key]
    if key in KEYS:
        return checked_assets(key, value, lambda path: _path(path) if _is_path(path) else None)
    if key in CHOICES:
        if isinstance(value, str) and value.lower() in CHOICES[key]:
            return value.lower()
        problem = "must be " + " or ".join(f'"{choice}"' for choice in CHOICES[key])
        kind = BadMirroring if key == "mirroring" else BadSetting
        raise kind(problem, did_you_mean(str(value), CHOICES[key]))
    if isinstance(default, bool):
        if not isinstance(value, bool):
            raise BadSetting("must be true or false, without quotes")
        return value
    if isinstance(default, int):
        if type(value) is not int or not 1 <= value <= HIGHEST[key]:
            raise BadSetting(f"must be a number from 1 to {HIGHEST[key]}, without quotes")
        return value
    if not isinstance(default, tuple):
        return _path(value)
    if not isinstance(value, list | tuple):
        raise BadSetting("must be a list", f'write `{key} = ["{value}"]`')
    return tuple(map({"defines": _define, "optional_assets": _asset_key}.get(key, _path), value))


def debug_files(rom: str, fceux_labels: bool) -> list[str]:
    """The paths at which emulators look for them. A larger ROM has more `.nl` files."""
    own = [os.path.splitext(rom)[0] + suffix for suffix in (".mlb", ".dbg")]
    return own + [f"{rom}.{bank}.nl" for bank in ("ram", 0, 1) if fceux_labels]


def output_conflict(path: str) -> str:
    """Any other suffix may be that of a source that the build has not seen yet."""
    return "" if path.lower().endswith(".nes") else "must end in `.nes`"
