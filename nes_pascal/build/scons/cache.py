"""Connects the NES steps to the cache. Other targets keep SCons's own behaviour."""

import hashlib
import os
from functools import cache

import SCons.Action
import SCons.CacheDir

from nes_pascal.build.scons.nodes import Environment, Node, is_ours, shown_path
from nes_pascal.build.scons.record import RECORD
from nes_pascal.build.store import Store

OVERRIDE = "NES_PASCAL_CACHE"
_SAME_FOR_ANY_ROM = ("compile", "pack")


@cache
def _users_folder() -> str:
    from platformdirs import user_cache_dir

    return user_cache_dir("nes-pascal", appauthor=False)


def _identity(node: Node) -> str:
    """Which output it is. Variants of a ROM share those that do not depend on where they go."""
    if node.builder.name in _SAME_FOR_ANY_ROM:
        return str(node.get_executor().get_all_targets().index(node))
    return shown_path(node)


def _key(node: Node) -> str:
    if not hasattr(node.attributes, "nes_key"):
        parts = [child.get_csig() for child in node.children()]
        parts += [node.get_contents_sig(), _identity(node)]
        node.attributes.nes_key = hashlib.sha256(ascii(parts).encode()).hexdigest()
    return str(node.attributes.nes_key)


class ChecksummedCache(SCons.CacheDir.CacheDir):  # type: ignore[misc]
    def store(self, env: Environment) -> Store | None:
        folder = env["NES_CACHE"]
        if override := os.environ.get(OVERRIDE):
            off = override.lower() in ("false", "off", "0")
            folder = not off and os.path.join(env.GetLaunchDir(), os.path.expanduser(override))
        if not folder or not SCons.CacheDir.cache_enabled or not SCons.Action.execute_actions:
            return None
        if folder is True:
            folder = self.path or _users_folder()
        path = os.path.join(env.fs.Top.get_abspath(), str(folder))
        return Store(path, env["NES_CACHE_SIZE"], self.is_readonly())

    def retrieve(self, node: Node) -> bool:
        if not is_ours(node):
            return bool(super().retrieve(node))
        from nes_pascal.build import steps
        from nes_pascal.build.scons.actions import WITH_WARNINGS
        from nes_pascal.build.scons.step import announcement, say, write

        env = node.get_build_env()
        store = self.store(env)
        if not store or (data := store.get(_key(node))) is None:
            return False
        write([node], [data])
        targets = node.get_executor().get_all_targets()
        if node is targets[-1]:
            say(announcement("retrieve", shown_path(targets[0]), targets[0]), targets, env)
        if node.name.endswith(WITH_WARNINGS):
            RECORD.show(targets[0], steps.warnings_in(data))
        return True

    def push(self, node: Node) -> None:
        if not is_ours(node):
            super().push(node)
        elif not (node.nocache or self.is_readonly()) and (
            store := self.store(node.get_build_env())
        ):
            with open(node.get_abspath(), "rb") as file:
                store.put(_key(node), file.read())
