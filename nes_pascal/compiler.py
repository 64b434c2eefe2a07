"""The compiler from start to finish: Pascal text to ca65 text."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from nes_pascal.assets.models.interface import AssetInterface
from nes_pascal.backend.generate import Compiled, generate
from nes_pascal.backend.options import Options
from nes_pascal.diagnostics import Reporter, Source
from nes_pascal.lowering.program import lower
from nes_pascal.memo import Memo
from nes_pascal.optimize.pipeline import Goal, Observer, optimize
from nes_pascal.semantics.checker import check
from nes_pascal.syntax.directives import Library
from nes_pascal.syntax.parser import parse

__all__ = ["Options", "compile_program"]

RECURSION_LIMIT = 50_000  # the parser's limits on nesting and length keep the stages within this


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
    memo: Memo | None = None,
) -> Compiled:
    """Raises `Failure` if the program has errors."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    reporter, goal = Reporter(), Goal(options.optimize)
    with reporter.along_with_failures():
        syntax = parse(source, library, options.defines, reporter, memo)
        checked = check(syntax, assets, reporter, memo)
        stages = lower(checked, options.checks, goal is Goal.SIZE, memo)
        optimize(stages, goal, observe)
        return generate(stages, options, reporter, observe)
