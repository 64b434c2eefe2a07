"""A profile as text, and as a chart."""

from bisect import bisect_right
from collections import Counter
from functools import partial
from itertools import groupby

from nes_pascal.cartridge.memory_map import PRG_START
from nes_pascal.debuginfo.layout import Origin
from nes_pascal.debuginfo.recordings import recording_of
from nes_pascal.diagnostics.render import printable
from nes_pascal.profile.sampler import Frame, Samples
from nes_pascal.profile.waits import Ending

MOST_LISTED = 12
LONG_WAIT_FOR_A_BAR = 1500  # in cycles a frame; on MMC3 the bar takes far fewer
RUNTIME = "(the runtime)"
IN_RAM = Origin(0, "(code in RAM)")
_CLEARER_NAMES = {
    "(world)": "(world: scrolling)",
    "(status)": "(status: waiting for the bar to end)",
}
WIDTH, HEIGHT = 900, 300
MARGIN = 50


def _table(title: str, cycles: Counter[str], frames: int, total: int, top: int) -> list[str]:
    rows = [f"{n / frames:9.1f} {n / total:6.1%}  {name}" for name, n in cycles.most_common(top)]
    return ["", f"per frame  share  {title}", *rows] if rows else []


def _waiting(waits: Counter[str], top: int) -> list[str]:
    rows = [f"{frames:9}  {wait}" for wait, frames in waits.most_common(top)]
    return ["", "   frames  waiting for", *rows] if rows else []


def _listed(items: list[str]) -> str:
    return ", ".join(items[:MOST_LISTED]) + (", ..." if len(items) > MOST_LISTED else "")


def _loads(frames: list[Frame]) -> list[str]:
    """Each run of such frames, as in `31-36`."""
    runs = groupby(range(1, len(frames) + 1), lambda number: frames[number - 1].is_loading)
    spans = (list(numbers) for is_loading, numbers in runs if is_loading)
    return [f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans]


def _origin_at(origins: list[Origin], place: int) -> Origin:
    after = bisect_right(origins, place, key=lambda origin: origin.start)
    return origins[max(after - 1, 0)] if place >= PRG_START else IN_RAM


def recording(samples: Samples, origins: list[Origin]) -> bytes:
    """An inlined routine's cycles count for its host too, since they are compiled as one."""

    def names(origin: Origin) -> set[str]:
        return {origin.routine, origin.within} if origin.within else set()

    spent = samples.by_place + samples.changing_banks
    routines = {name: 0 for origin in origins for name in names(origin)}
    for place, cycles in spent.items():
        for name in names(_origin_at(origins, place)):
            routines[name] += cycles
    return recording_of(routines, spent.total())


def describe(samples: Samples, origins: list[Origin], top: int) -> str:
    frames, length = samples.frames, samples.timing.frame_cycles
    origin_of = partial(_origin_at, origins)
    routines, lines, banks = Counter[str](), Counter[str](), Counter[str]()
    for place, cycles in (samples.by_place + samples.changing_banks).items():
        origin = origin_of(place)
        routines[_CLEARER_NAMES.get(origin.routine, origin.routine)] += cycles
        lines[printable(origin.line or RUNTIME)] += cycles
    for place, cycles in samples.changing_banks.items():
        origin = origin_of(place)
        banks[printable(origin.line or origin.routine)] += cycles
    waits = Counter(
        printable(f"{frame.wait.cause}, at {origin_of(frame.line).line or RUNTIME}")
        for frame in frames
        if frame.wait.cause
    )
    worst = max(range(len(frames)), key=lambda n: (not frames[n].is_loading, frames[n].cycles))
    mean, most = sum(frame.cycles for frame in frames) / len(frames), frames[worst].cycles
    missed = [str(number) for number, frame in enumerate(frames, 1) if frame.is_missed]
    summary = [
        f"{len(frames)} frames of {length} cycles",
        f"mean: {mean:.0f} cycles ({mean / length:.0%})",
        f"worst: {most} cycles ({most / length:.0%}), in frame {worst + 1}",
        f"missed: {f'{len(missed)} ({_listed(missed)})' if missed else 'none'}",
    ]
    summary += [] if samples.updates is None else [f"updates: {samples.updates}"]
    if loading := sum(frame.is_loading for frame in frames):
        summary.append(f"loading, with the picture off: {loading} ({_listed(_loads(frames))})")
    total = routines.total()
    if changing := banks.total():
        share = f"{changing / total:.0%} of the mean"
        summary.append(f"changing banks: {changing / len(frames):.0f} cycles a frame ({share})")
    if routines[_CLEARER_NAMES["(status)"]] > len(frames) * LONG_WAIT_FOR_A_BAR:
        summary.append('the wait for the status bar would go with `mapper = "mmc3"`')
    tables = (
        line
        for title, cycles in (("routine", routines), ("line", lines), ("changing banks for", banks))
        for line in _table(title, cycles, len(frames), total, top)
    )
    return "\n".join([*summary, *_waiting(waits, top), *tables])


def chart(samples: Samples) -> bytes:
    from PIL import Image, ImageDraw

    from nes_pascal.assets.reading.pictures import signed_png

    frames, length = samples.frames, samples.timing.frame_cycles
    image = Image.new("RGB", (WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN), "white")
    draw, bottom, step = ImageDraw.Draw(image), MARGIN + HEIGHT, WIDTH / len(frames)
    for percent in range(0, 101, 25):
        y = bottom - HEIGHT * percent / 100
        draw.line((MARGIN, y, MARGIN + WIDTH, y), "#d0d4da")
        draw.text((MARGIN - 6, y), f"{percent}%", "black", anchor="rm", font_size=12)
    for number, frame in sorted(enumerate(frames), key=lambda pair: pair[1].is_missed):
        top, left = bottom - HEIGHT * min(frame.cycles / length, 1), MARGIN + number * step
        if frame.is_missed and frame.wait.ending is Ending.STALLED:
            draw.rectangle((left, MARGIN, left + step, top), "#f4b9bc")
        color = "#d9363e" if frame.is_missed else "#9aa1ab" if frame.is_loading else "#3572b0"
        draw.rectangle((left, top, left + step, bottom), color)
    for number in sorted({1, *(max(len(frames) * n // 4, 1) for n in range(1, 5))}):
        at = MARGIN + (number - 0.5) * step, bottom + 6
        draw.text(at, str(number), "black", anchor="ma", font_size=12)
    draw.text(
        (MARGIN, 16),
        "Share of each frame in use; missed frames are red, their waiting is pink, loading is grey",
        "black",
        font_size=14,
    )
    return signed_png(image)
