"""Lets a ROM go without the samples that its songs bring, if it has no room for them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location

if TYPE_CHECKING:
    from nes_pascal.build.packing import Packer

_Result = TypeVar("_Result")
_MOST_NAMED = 4
_HINT = (
    "give some songs `samples = false`, so that the others can keep theirs\n"
    "`samples = true` keeps a song's, or else stops the build with the figures"
)


def sparing_samples(
    attempt: Callable[[Callable[[], "Packer"]], _Result], packer: Callable[[], "Packer"]
) -> tuple[_Result, list[Diagnostic]]:
    """Makes a second attempt without them if the first fails, and then gives a warning too."""
    try:
        return attempt(packer), []
    except Failure as failure:
        if not (owners := packer().with_spare_samples):
            raise
        cause = failure.diagnostics[0].message
    bare = packer().without_samples()
    names = ", ".join(f"`{each.name}`" for each in owners[:_MOST_NAMED])
    names += f" and {len(owners) - _MOST_NAMED} more" if owners[_MOST_NAMED:] else ""
    message = f"the samples of {names} are left out for lack of room: {cause}"
    warning = Diagnostic(Code.CHANNEL_NOT_PLAYED, Location(owners[0].path), message, _HINT)
    return attempt(lambda: bare), [warning]
