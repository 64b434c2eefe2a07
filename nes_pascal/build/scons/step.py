"""The action that all the builders share. It has its own signature, and checks what it reads."""

from collections.abc import Callable

import SCons.Action
import SCons.Util

from nes_pascal.build import fingerprints
from nes_pascal.build.files import INPUTS, InputKind, cannot_write, read_input
from nes_pascal.build.scons.nodes import Environment, Node, real_path, shown_path
from nes_pascal.build.scons.progress import PROGRESS
from nes_pascal.build.scons.record import RECORD
from nes_pascal.diagnostics import Code, Failure, File, Location


def _require_unchanged(node: Node, signature: str) -> None:
    if signature != node.get_csig():
        message = "this file changed during the build"
        at = Location(shown_path(node))
        raise Failure.of(Code.CHANGED_DURING_THE_BUILD, at, message, "build again")


def read(node: Node, kind: InputKind = INPUTS["source"]) -> File:
    """The result will be filed under the node's signature, so it must be made from that content."""
    if node.has_builder():
        with open(real_path(node), "rb") as file:
            data = file.read()
    else:
        data = read_input(shown_path(node), kind, real_path(node)).data
    _require_unchanged(node, SCons.Util.hash_signature(data))
    return File(shown_path(node), data)


def require_unchanged_inputs(target: Node) -> None:
    """For the link, whose tool reads the files for itself."""
    for node in [*target.sources, *(target.implicit or ())]:
        if node.rexists():
            _require_unchanged(node, node.get_content_hash())


def write(targets: list[Node], contents: tuple[bytes, ...] | list[bytes]) -> None:
    for node, data in zip(targets, contents, strict=True):
        try:
            with open(node.get_abspath(), "wb") as file:
                file.write(data)
        except OSError as error:
            raise cannot_write(str(node), error) from None


def say(line: str, target: list[Node], env: Environment) -> None:
    if line and SCons.Action.print_actions:
        printer = env.get("PRINT_CMD_LINE_FUNC")
        printer(line, target, [], env) if printer else print(f"{line}\n", end="", flush=True)


_SAID_OF_THE_RUNTIME: dict[str, Node] = {}  # by verb, the first object of which it was said


def announcement(verb: str, path: str, target: Node) -> str:
    """The runtime's many objects share one line, so this is empty for all but the first."""
    if not hasattr(target.attributes, "nes_is_runtime"):
        return f"{verb} {path}"
    return f"{verb} the runtime" if _SAID_OF_THE_RUNTIME.setdefault(verb, target) is target else ""


def toolset(env: Environment) -> list[tuple[str, str]]:
    """The name of each thing that a step's signature may hold, and the start of its digest."""
    digests = [
        ("nes-pascal", fingerprints.package()),
        ("the runtime's interface", fingerprints.runtime_headers()),
        ("the runtime", fingerprints.runtime()),
        ("ca65", fingerprints.tool(env["NES_CA65"])),
        ("ld65", fingerprints.tool(env["NES_LD65"])),
    ]
    return [(name, digest[:8]) for name, digest in digests]


Work = Callable[[list[Node], list[Node], Environment], None]
Describe = Callable[[list[Node], list[Node], Environment], object]


class Step(SCons.Action.FunctionAction):  # type: ignore[misc]
    """`depends_on` gives all that affects the result, but for the package and the inputs."""

    def __init__(self, name: str, work: Work, depends_on: Describe, names_source: bool) -> None:
        def run(target: list[Node], source: list[Node], env: Environment) -> int:
            try:
                with PROGRESS.of(f"{name} {self.subject(target, source)}"):
                    work(target, source, env)
            except Failure as failure:
                RECORD.fail(target[0], failure)
                return 1
            return 0

        super().__init__(run, {})
        self.name = name
        self.depends_on = depends_on
        self.names_source = names_source

    def __str__(self) -> str:
        return self.name

    def genstring(
        self, target: list[Node], source: list[Node], env: Environment, *_: object
    ) -> str:
        """SCons keeps this beside the signature, so a later build can say which tool changed."""
        return " ".join([self.name, *(digest for _, digest in toolset(env))])

    def subject(self, target: list[Node], source: list[Node]) -> str:
        return shown_path(source[0] if self.names_source else target[0])

    def strfunction(self, target: list[Node], source: list[Node], *_: object) -> str:
        return announcement(self.name, self.subject(target, source), target[0])

    def get_presig(self, target: list[Node], source: list[Node], env: Environment) -> str:
        return f"{self.name} {fingerprints.package()} {self.depends_on(target, source, env)!a}"
