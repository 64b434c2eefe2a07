"""The file in which `profile --record` tells later builds where the cycles went."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import DecodeError, Meta, Struct, json

from nes_pascal.diagnostics import Code, Failure, File, Location, Source


class Recording(Struct):
    nes_pascal_profile: Literal[1]
    cycles: dict[str, Annotated[int, Meta(ge=0, lt=1 << 62)]]  # by routine
    total: Annotated[int, Meta(gt=0, lt=1 << 62)]  # with the runtime's


def recording_of(cycles: Mapping[str, int], total: int) -> bytes:
    recording = Recording(1, dict(sorted(cycles.items())), max(total, 1))
    return json.format(json.encode(recording)) + b"\n"


def read_recording(file: File) -> Recording:
    try:
        return json.decode(Source(*file).text, type=Recording)
    except (DecodeError, RecursionError) as problem:
        message = f"this is not a recorded profile: {problem}"
        hint = "make one with `nes-pascal profile --record`"
        raise Failure.of(Code.BAD_PROFILE, Location(file.path), message, hint) from None


def shares_in(files: Iterable[File]) -> dict[str, float]:
    """Each routine's largest share of any of the runs, by its name in lower case."""
    shares: dict[str, float] = {}
    for recording in map(read_recording, files):
        for name, cycles in recording.cycles.items():
            shares[name.lower()] = max(shares.get(name.lower(), 0), cycles / recording.total)
    return shares
