"""The compiler from start to finish: Pascal text to ca65 text."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from nes_pascal.assets.models.interface import AssetInterface
from nes_pascal.backend.generate import Compiled, generate
from nes_pascal.backend.options import Options
from nes_pascal.diagnostics import Reporter, Source
from nes_pascal.lowering.program import lower
from nes_pascal.memo import Memo
from nes_pascal.optimize.pipeline import Observer, optimize
from nes_pascal.optimize.tuning import Goal
from nes_pascal.semantics.checker import check
from nes_pascal.syntax.directives import Library
from nes_pascal.syntax.parser import parse

__all__ = ["Options", "compile_program"]

RECURSION_LIMIT = 50_000  # the parser's limits on nesting and length keep the stages within this
MANY_OBJECTS = 200_000
_large_compilations = count()


@contextmanager
def _without_collection() -> Iterator[None]:
    """Nearly all that a compilation makes lives until its end, so sweeping it only costs time.

    What the first large one leaves is not swept until the next, since there seldom is another.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    gc.unfreeze()
    try:
        yield
    finally:
        if gc.get_count()[0] > MANY_OBJECTS and next(_large_compilations) == 0:
            gc.freeze()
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
    reporter, tuning = Reporter(), options.tuning
    with reporter.along_with_failures():
        syntax = parse(source, library, options.defines, reporter, memo)
        checked = check(syntax, assets, reporter, memo)
        stages = lower(checked, options.checks, tuning.goal is Goal.SIZE, memo)
        optimize(stages, tuning, observe)
        return generate(stages, options, reporter, observe)
