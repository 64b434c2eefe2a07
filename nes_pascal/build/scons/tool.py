"""Sets an environment up, closing the ways in which stock SCons can leave a stale ROM."""

from collections.abc import Callable
from typing import Any

import SCons.Action
import SCons.Errors
import SCons.Script

from nes_pascal.build.lock import hold_lock
from nes_pascal.build.scons import builders, roms
from nes_pascal.build.scons.cache import ChecksummedCache
from nes_pascal.build.scons.nodes import Environment, Node, is_ours
from nes_pascal.build.store import DEFAULT_MEGABYTES

METHODS: dict[str, Callable[..., Any]] = {
    "NesProject": roms.project,
    "NesRom": roms.rom,
    "NesChr": roms.CONVERTERS["chr"],
    "NesNametable": roms.CONVERTERS["nametable"],
    "NesMetasprites": roms.CONVERTERS["metasprites"],
    "NesScreen": roms.NAMED_CONVERTERS["screens"],
    "NesWorld": roms.NAMED_CONVERTERS["worlds"],
    "NesSheet": roms.NAMED_CONVERTERS["sheets"],
    "NesSprites": roms.NAMED_CONVERTERS["sprites"],
    "NesData": roms.NAMED_CONVERTERS["data"],
    "NesMusic": roms.NAMED_CONVERTERS["music"],
    "NesSound": roms.NAMED_CONVERTERS["sounds"],
    "NesCollisionMap": roms.CONVERTERS["collision_map"],
    "NesFont": roms.CONVERTERS["font"],
    "NesCompile": builders.compile_,
    "NesAssemble": builders.assemble,
    "NesPack": builders.pack,
    "NesLink": builders.link,
}


def install(env: Environment) -> None:
    env.SetDefault(
        NES_BUILD_DIR="#build",
        NES_CA65="ca65",
        NES_LD65="ld65",
        NES_CACHE=True,
        NES_CACHE_SIZE=DEFAULT_MEGABYTES,
    )
    for name, method in METHODS.items():
        env.AddMethod(_blaming_the_caller(method), name)
    env.Decider(_changed)
    env.CacheDir(getattr(env, "_CacheDir_path", None), ChecksummedCache)
    SCons.Script.SetOption("max_drift", -1)  # a timestamp misses a second edit in the same second
    if not env.GetOption("no_exec"):
        hold_lock(env.fs.Top.get_abspath())


def _blaming_the_caller(method: Callable[..., Any]) -> Callable[..., Any]:
    """SCons shows the deepest line of a traceback that is not its own, which would be ours."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return method(*arguments, **keywords)
        except SCons.Errors.UserError as error:
            error.__traceback__ = None
            raise  # bare, so that this line is not added either

    return call


def _changed(dependency: Node, target: Node, previous: Any, repository: Node = None) -> bool:
    """By content. A step also runs again if its own output is not what it last wrote.

    That is so after an edit under `build/`, and after a build was killed before it could record
    what it had done.
    """
    if dependency.changed_content(target, previous, repository):
        return True
    if not is_ours(target) or dependency is not target.sources[0]:
        return False
    return bool(getattr(target.get_stored_info().ninfo, "csig", None) != target.get_csig())
