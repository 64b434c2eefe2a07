"""Why a step is out of date, in a user's words."""

import os

import SCons.Node.FS

from nes_pascal.build.scons.nodes import Node, shown_path
from nes_pascal.build.scons.step import Step, toolset

MOST_NAMED = 3


def reason_to_run(targets: list[Node]) -> str:
    """To be asked before SCons removes the old outputs."""
    before = targets[0].get_stored_info().binfo
    if not getattr(before, "bactsig", None):
        return "it has not run here before"
    reasons = _of_inputs(targets[0], before) or _of_outputs(targets)
    if before.bactsig != targets[0].get_binfo().bactsig:
        # Its signature holds the names of its inputs too.
        reasons += _of_tools(targets[0], before) or ([] if reasons else ["its settings changed"])
    if len(reasons) > MOST_NAMED + 1:
        reasons[MOST_NAMED:] = [f"and {len(reasons) - MOST_NAMED} more"]
    if not reasons and any(node.always_build for node in targets):
        return "it was told to run"
    return ", ".join(reasons) or "the order of its inputs changed"


def _stored_name(node: Node) -> str:
    """SCons keeps a file's path in place of its node."""
    if os.sep != "/" and isinstance(node, SCons.Node.FS.Base):
        return str(node.get_internal_path()).replace(os.sep, "/")
    return str(node)


def _shown(node: Node) -> str:
    return f"`{shown_path(node)}`" if isinstance(node, SCons.Node.FS.Base) else "a value"


def _of_inputs(target: Node, before: Node) -> list[str]:
    names = map(_stored_name, before.bsources + before.bdepends + before.bimplicit)
    old = dict(
        zip(names, before.bsourcesigs + before.bdependsigs + before.bimplicitsigs, strict=False)
    )
    reasons = []
    for child in dict.fromkeys(target.children()):
        if (signature := old.pop(_stored_name(child), None)) is None:
            reasons.append(f"it now needs {_shown(child)}")
        elif getattr(signature, "csig", None) != child.get_csig():
            reasons.append(f"{_shown(child)} changed")
    return reasons + [f"it no longer needs `{name}`" for name in old]


def _of_outputs(targets: list[Node]) -> list[str]:
    reasons = []
    for node in targets:
        if not node.exists():
            reasons.append(f"{_shown(node)} was missing")
        elif getattr(node.get_stored_info().ninfo, "csig", None) != node.get_csig():
            reasons.append(f"{_shown(node)} was not as the last build left it")
    return reasons


def _of_tools(target: Node, before: Node) -> list[str]:
    if not isinstance(target.builder.action, Step):
        return ["its command changed"]
    signature = bytes(target.get_executor().get_contents()).decode()
    return [
        f"{name} changed"
        for name, digest in toolset(target.get_build_env())
        if digest in signature and digest not in before.bact
    ]
