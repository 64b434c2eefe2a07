"""Whether the manifest is all there is to this run of SCons.

Only then may ROMs be left out of the graph. A script could otherwise depend on any of their files,
or generate any of their inputs.
"""

import dis
import sys
from types import FrameType

import SCons.Node
import SCons.Node.Alias
import SCons.Node.FS
import SCons.Script

from nes_pascal.build.scons.nodes import Environment, Node

# Each of these asks about the steps themselves, or changes what it means for one to be done.
_OPTIONS_THAT_NEED_THE_GRAPH = (
    "cache_force",
    "clean",
    "climb_up",
    "debug",
    "ignore_errors",
    "implicit_cache",
    "implicit_deps_changed",
    "implicit_deps_unchanged",
    "interactive",
    "no_exec",
    "question",
    "taskmastertrace_file",
    "tree_printers",
)
_ENDING = {"POP_TOP", "STORE_NAME", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


def manifest_is_all(env: Environment, manifest: Node) -> bool:
    """To be asked from within `NesProject`."""
    return (
        not any(map(env.GetOption, _OPTIONS_THAT_NEED_THE_GRAPH))
        and "ninja" not in env["TOOLS"]
        and list(SCons.Script.BUILD_TARGETS) == SCons.Script.COMMAND_LINE_TARGETS
        and len(env.GetOption("file")) <= 1
        and SCons.Script.sconscript_reading == 1
        and _is_the_last_statement(_caller())
        and not SCons.Node.Alias.default_ans
        and all(_is_bare(root, {manifest}) for root in env.fs.Root.values())
    )


def _caller() -> FrameType:
    frame = sys._getframe()
    while frame.f_back and _module(frame).startswith(("nes_pascal.", "SCons.Util")):
        frame = frame.f_back
    return frame


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_the_last_statement(frame: FrameType) -> bool:
    """Of a script that SCons itself is running. With bytecode that is not known, it says no."""
    rest = (each for each in dis.get_instructions(frame.f_code) if each.offset > frame.f_lasti)
    return (
        frame.f_back is not None
        and _module(frame.f_back) == "SCons.Script.SConscript"
        and all(each.opname in _ENDING for each in rest)
    )


def _is_bare(node: Node, mentioned: set[Node]) -> bool:
    """Whether nothing has been declared at it or below it."""
    if node.has_explicit_builder():
        return False
    if not isinstance(node, SCons.Node.FS.Dir):
        return node in mentioned or node in SCons.Node.SConscriptNodes
    below = (each for name, each in node.entries.items() if name not in (".", ".."))
    is_plain = not (node.srcdir or node.repositories)
    return is_plain and all(_is_bare(each, mentioned) for each in below if each is not node)
