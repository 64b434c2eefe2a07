"""`NesProject`. It loads the builders only if some ROM needs them."""

import os
import sys

import SCons.Defaults

from nes_pascal.build.manifest import NAMES, Manifest, find_manifest, read_manifest
from nes_pascal.build.scons.nodes import (
    Environment,
    Node,
    file_node,
    files,
    real_path,
    shown_path,
)
from nes_pascal.build.scons.omissions import Omissions
from nes_pascal.build.scons.record import RECORD
from nes_pascal.build.scons.scripts import manifest_is_all
from nes_pascal.diagnostics import Failure


def project(env: Environment, manifest: object = None) -> list[Node]:
    node = files(env, manifest or NAMES[0])[0]
    may_omit = not manifest and node.dir is env.fs.Top and manifest_is_all(env, node)
    if may_omit:
        SCons.Defaults.DefaultEnvironment(tools=[])  # or SCons would go looking for C compilers
    path = real_path(node.srcnode())
    if not manifest:
        found = find_manifest(os.path.dirname(path))
        RECORD.also_read += [path, found or os.path.join(os.path.dirname(path), NAMES[1])]
        path = found or path
    RECORD.also_read.append(path)
    try:
        parsed = read_manifest(shown_path(file_node(node.dir, path)), path)
        _configure_cache(env, parsed, os.path.dirname(path))
        RECORD.emulator = RECORD.emulator or parsed.emulator
        return _declare(env, node.dir, parsed, Omissions(env, parsed) if may_omit else None)
    except Failure as failure:
        RECORD.fail(None, failure)
        sys.exit(1)


def _declare(
    env: Environment, folder: Node, manifest: Manifest, omissions: Omissions | None
) -> list[Node]:
    nodes = []
    for name in omissions.to_declare() if omissions else manifest.roms:
        from nes_pascal.build.scons.roms import listed_rom

        published = listed_rom(env, folder, manifest, name)
        if omissions:
            omissions.issue_afterwards(name, published[0])
        nodes += published
    return nodes


def _configure_cache(env: Environment, manifest: Manifest, folder: str) -> None:
    if isinstance(cache := manifest.build.get("cache", env["NES_CACHE"]), str) and cache:
        cache = os.path.join(folder, os.path.expanduser(cache))
    env.Replace(
        NES_CACHE=cache, NES_CACHE_SIZE=manifest.build.get("cache_size", env["NES_CACHE_SIZE"])
    )
