"""Sets an environment up, closing the ways in which stock SCons can leave a stale ROM."""

from collections.abc import Callable
from typing import Any

import SCons.Action
import SCons.Errors
import SCons.Script

from nes_pascal.build.lock import hold_lock
from nes_pascal.build.scons.cache import ChecksummedCache
from nes_pascal.build.scons.manifests import project
from nes_pascal.build.scons.nodes import Environment, has_changed
from nes_pascal.build.store import DEFAULT_MEGABYTES

_RAW = {
    "NesChr": "chr",
    "NesNametable": "nametable",
    "NesMetasprites": "metasprites",
    "NesCollisionMap": "collision_map",
    "NesFont": "font",
}
_NAMED = {
    "NesScreen": "screens",
    "NesWorld": "worlds",
    "NesSheet": "sheets",
    "NesTexts": "texts",
    "NesSprites": "sprites",
    "NesData": "data",
    "NesMusic": "music",
    "NesSound": "sounds",
}
_STEPS = {
    "NesCompile": "compile_",
    "NesAssemble": "assemble",
    "NesPack": "pack",
    "NesLink": "link",
}
METHODS = ("NesProject", "NesRom", "NesExport", *_RAW, *_NAMED, *_STEPS)


def install(env: Environment) -> None:
    env.SetDefault(
        NES_BUILD_DIR="#build",
        NES_CA65="ca65",
        NES_LD65="ld65",
        NES_CACHE=True,
        NES_CACHE_SIZE=DEFAULT_MEGABYTES,
    )
    for name in METHODS:
        env.AddMethod(_blaming_the_caller(name), name)
    env.Decider(has_changed)
    env.CacheDir(getattr(env, "_CacheDir_path", None), ChecksummedCache)
    SCons.Script.SetOption("max_drift", -1)  # a timestamp misses a second edit in the same second
    if not env.GetOption("no_exec"):
        hold_lock(env.fs.Top.get_abspath())


def _method(name: str) -> Callable[..., Any]:
    """Found when it is called, since a build with nothing to do has no use for the builders."""
    if name == "NesProject":
        return project
    if name == "NesExport":
        from nes_pascal.build.scons.exports import export_

        return export_
    from nes_pascal.build.scons import builders, roms

    if name in _RAW:
        return roms.CONVERTERS[_RAW[name]]
    if name in _NAMED:
        return roms.NAMED_CONVERTERS[_NAMED[name]]
    return getattr(builders, _STEPS[name]) if name in _STEPS else roms.rom


def _blaming_the_caller(name: str) -> Callable[..., Any]:
    """SCons shows the deepest line of a traceback that is not its own, which would be ours."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return _method(name)(*arguments, **keywords)
        except SCons.Errors.UserError as error:
            error.__traceback__ = None
            raise  # bare, so that this line is not added either

    return call
