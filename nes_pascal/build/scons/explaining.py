"""`nes-pascal build --explain`: why each step ran, and where the time went."""

import time
from collections import Counter, defaultdict
from typing import NamedTuple

import SCons.Node.FS
import SCons.Script.Main

from nes_pascal.build.scons.nodes import Node, is_ours, shown_path
from nes_pascal.build.scons.reasons import reason_to_run
from nes_pascal.build.scons.record import run_scons


class Run(NamedTuple):
    kind: str
    line: str
    reason: str
    start: float
    end: float


def build_and_explain(arguments: list[str]) -> int:
    runs: list[Run] = []

    class ExplainedTask(SCons.Script.Main.BuildTask):  # type: ignore[misc]
        reason = ""

        def make_ready(self) -> None:
            super().make_ready()
            if self.out_of_date and isinstance(self.targets[0], SCons.Node.FS.File):
                self.reason = reason_to_run(self.targets)

        def execute(self) -> None:
            start = time.monotonic()
            try:
                super().execute()
            finally:
                if self.reason:
                    kind, line = _described(self.targets[0])
                    runs.append(Run(kind, line, self.reason, start, time.monotonic()))

    SCons.Script.Main.BuildTask = ExplainedTask
    start = time.monotonic()
    status = run_scons(arguments)
    print(_explanation(runs, time.monotonic() - start))
    return status


def _described(target: Node) -> tuple[str, str]:
    if target.cached:
        return "retrieve", f"retrieve {shown_path(target)}"
    if is_ours(target):
        step = target.builder.action
        return step.name, f"{step.name} {step.subject([target], target.sources)}"
    return "your own steps", f"make {shown_path(target)}"


def _explanation(runs: list[Run], seconds: float) -> str:
    def row(seconds: float, text: str) -> str:
        return f"{seconds:7.2f} s  {text}"

    why = [row(run.end - run.start, f"{run.line}: {run.reason}") for run in runs]
    totals: dict[str, float] = defaultdict(float)
    for run in runs:
        totals[run.kind] += run.end - run.start
    counts = Counter(run.kind for run in runs)
    spent = [(total, f"{kind} ({counts[kind]})") for kind, total in totals.items()]
    spent.append((seconds - _busy_seconds(runs), "reading the project and finding what changed"))
    return "\n".join(
        [
            "\nWhy each step ran" if runs else "\nNo step ran.",
            *why,
            "\nWhere the time went",
            *(row(*each) for each in sorted(spent, reverse=True)),
            row(seconds, "from start to end"),
        ]
    )


def _busy_seconds(runs: list[Run]) -> float:
    """With `-j`, steps overlap."""
    busy, reached = 0.0, 0.0
    for start, end in sorted((run.start, run.end) for run in runs):
        busy += max(end - max(start, reached), 0)
        reached = max(reached, end)
    return busy
