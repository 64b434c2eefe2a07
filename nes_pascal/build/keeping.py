"""Keeps the results of parts of a step in the cache, for when the step as a whole must run."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct

from nes_pascal.build import fingerprints
from nes_pascal.build.messages import decode, encode
from nes_pascal.build.store import Store
from nes_pascal.diagnostics import Diagnostic
from nes_pascal.diagnostics.overflow import Overflow, Shortage

_Result = TypeVar("_Result")


class _Outcome(Struct, Generic[_Result], frozen=True):
    result: _Result | None = None
    overflow: tuple[list[Diagnostic], Shortage] | None = None


class Keeper:
    def __init__(self, store: Store | None = None, inputs: Sequence[bytes] = ()) -> None:
        """The `inputs` are all that the results depend on, but for their names and the tools."""
        self.store = store
        self.inputs = inputs
        self.outcomes: dict[str, _Outcome[Any]] = {}

    def kept(self, name: str, kind: type[_Result], make: Callable[[], _Result]) -> _Result:
        """A result is shared, so it must not be changed. An `Overflow` is kept too."""
        if name not in self.outcomes:
            self.outcomes[name] = self._outcome(name, kind, make)
        if overflow := self.outcomes[name].overflow:
            failure = Overflow(list(overflow[0]))
            failure.shortage = overflow[1]
            raise failure
        result: _Result = self.outcomes[name].result  # type: ignore[assignment]
        return result

    @cached_property
    def _digest(self) -> bytes:
        tools = (fingerprints.package().encode(), fingerprints.runtime_headers().encode())
        return b"".join(hashlib.sha256(each).digest() for each in (*tools, *self.inputs))

    def _outcome(
        self, name: str, kind: type[_Result], make: Callable[[], _Result]
    ) -> _Outcome[Any]:
        if not self.store:
            return _attempt(make)
        key = hashlib.sha256(self._digest + name.encode()).hexdigest()
        if data := self.store.get(key):
            return decode(data, _Outcome[kind])  # type: ignore[valid-type]
        self.store.put(key, encode(outcome := _attempt(make)))
        return outcome


def _attempt(make: Callable[[], _Result]) -> _Outcome[_Result]:
    try:
        return _Outcome(make())
    except Overflow as overflow:
        return _Outcome(overflow=(overflow.diagnostics, overflow.shortage))
