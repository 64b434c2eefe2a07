"""The compiler from start to finish: Pascal text to ca65 text."""

import gc
import sys
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from nes_pascal.assets.models.interface import AssetInterface, AssetUse
from nes_pascal.backend.generate import Options, Output, generate
from nes_pascal.diagnostics import Diagnostic, Failure, Position, Reporter, Source
from nes_pascal.lowering.program import lower
from nes_pascal.optimize.pipeline import Goal, Observer, optimize
from nes_pascal.semantics.checker import check
from nes_pascal.semantics.typed import Program
from nes_pascal.syntax.directives import Library
from nes_pascal.syntax.parser import parse

QUOTED_WIDTH = 60
RECURSION_LIMIT = 50_000  # the parser's limits on nesting and length keep the stages within this


class Compiled(NamedTuple):
    output: Output
    assets: AssetUse
    state: dict[str, Any]
    origins: list[list[tuple[int, str, str, int, str]]]  # offset, routine, path, line and its text
    warnings: list[Diagnostic]


@contextmanager
def _without_collection() -> Iterator[None]:
    """Nearly all that a compilation makes lives until its end, so sweeping it only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collection()
def compile_program(
    source: Source,
    library: Library,
    assets: AssetInterface,
    options: Options,
    observe: Observer | None = None,
) -> Compiled:
    """Raises `Failure` if the program has errors."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    reporter = Reporter()
    checked = check(parse(source, library, options.defines, reporter), assets, reporter)
    try:
        program = lower(checked, options.checks, shares_code=options.optimize == Goal.SIZE)
        optimize(program, Goal(options.optimize), observe)
        output = generate(program, checked.assets, options, observe)
    except Failure as failure:
        raise Failure(reporter.diagnostics + failure.diagnostics) from None
    origins = [[(start, *_origin(checked, at)) for start, at in own] for own in output.origins]
    texts = {text.hex(): at for text, at in program.texts.items() if program.instances}
    state = checked.state | {"instances": output.instances, "texts": texts}
    use = checked.assets._replace(
        text=checked.assets.text._replace(of_checks=sorted(program.check_text))
    )
    return Compiled(output, use, state, origins, reporter.diagnostics)


def _origin(program: Program, at: Position) -> tuple[str, str, int, str]:
    """Inlined code still counts as its own routine's."""
    owners, where = program.owners.get(at.source, []), at.locate()
    before = bisect_right(owners, at.offset, key=lambda owner: owner[0])
    routine = owners[before - 1][1] if before else program.name
    return routine, where.path, where.line, where.text.strip()[:QUOTED_WIDTH]
