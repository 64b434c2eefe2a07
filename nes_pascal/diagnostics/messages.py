"""A diagnostic is plain data, so that it can be cached with a build step and shown again."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple, Protocol

from nes_pascal.diagnostics.codes import Code

MAX_ERRORS = 100


class Location(NamedTuple):
    path: str
    line: int = 1
    column: int = 1
    length: int = 1
    text: str = ""  # the whole line, if there is one to quote

    def locate(self) -> "Location":
        return self


class Locatable(Protocol):
    def locate(self) -> Location: ...


class Diagnostic(NamedTuple):
    code: Code
    location: Location
    message: str
    hint: str = ""

    @property
    def severity(self) -> str:
        return "warning" if self.code.startswith("W") else "error"


class Failure(Exception):
    """The user's files or set-up are at fault, and these diagnostics say how."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    @staticmethod
    def of(code: Code, at: Locatable, message: str, hint: str = "") -> "Failure":
        return Failure([Diagnostic(code, at.locate(), message, hint)])


class Reporter:
    """Collects diagnostics, so that one run shows all the independent ones."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}
        self.errors = self.reports = 0

    def report(self, code: Code, at: Locatable, message: str, hint: str = "") -> None:
        diagnostic = Diagnostic(code, at.locate(), message, hint)
        self._found[diagnostic], self.reports = None, self.reports + 1
        self.errors += diagnostic.severity == "error"
        if self.errors >= MAX_ERRORS:
            self.stop_on_errors()

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found, key=lambda diagnostic: diagnostic.location)

    def go_back_to(self, earlier: list[Diagnostic]) -> None:
        """Forgets the rest, for a stage that starts again."""
        self._found = dict.fromkeys(earlier)
        self.errors = sum(each.severity == "error" for each in earlier)

    @contextmanager
    def along_with_failures(self) -> Iterator[None]:
        """A `Failure` that is raised meanwhile shows the earlier warnings too."""
        try:
            yield
        except Failure as failure:
            failure.diagnostics[:0] = [d for d in self.diagnostics if d not in failure.diagnostics]
            raise

    def stop_on_errors(self) -> None:
        if self.errors:
            raise Failure(self.diagnostics)


MAX_CANDIDATES = 2000  # the nearest scopes come first, and each name costs a comparison


def did_you_mean(name: str, candidates: Iterable[str], otherwise: str = "") -> str:
    from difflib import get_close_matches

    spellings = {candidate.lower(): candidate for candidate in islice(candidates, MAX_CANDIDATES)}
    close = get_close_matches(name.lower()[:80], spellings, n=1, cutoff=0.65)
    return f"did you mean `{spellings[close[0]]}`?" if close else otherwise


def with_article(name: str) -> str:
    """Of a type. Some, such as "a set", come with one."""
    if name.startswith("a "):
        return name
    return f"{'an' if name.lower().startswith(tuple('aeio')) else 'a'} {name}"
