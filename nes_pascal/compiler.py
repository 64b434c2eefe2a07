"""The compiler from start to finish: Pascal text to ca65 text."""

import sys
from typing import Any, NamedTuple

from nes_pascal.assets.interface import AssetInterface, AssetUse
from nes_pascal.backend.generate import Options, Output, generate
from nes_pascal.diagnostics import Diagnostic, Failure, Reporter, Source
from nes_pascal.lowering.program import lower
from nes_pascal.optimize.pipeline import Goal, Observer, optimize
from nes_pascal.semantics.checker import check
from nes_pascal.syntax.directives import Library
from nes_pascal.syntax.parser import parse

RECURSION_LIMIT = 50_000  # the parser's limits on nesting and length keep the stages within this


class Compiled(NamedTuple):
    output: Output
    assets: AssetUse
    state: dict[str, Any]
    warnings: list[Diagnostic]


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
        program = lower(checked, options.checks)
        optimize(program, Goal(options.optimize), observe)
        output = generate(program, checked.assets, options, observe)
    except Failure as failure:
        raise Failure(reporter.diagnostics + failure.diagnostics) from None
    return Compiled(output, checked.assets, checked.state, reporter.diagnostics)
