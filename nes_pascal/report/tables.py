"""The report as tables, which the text and the page both show."""

from typing import Any, NamedTuple

from nes_pascal.diagnostics.render import printable

Json = dict[str, Any]
BUDGETS = {
    "rom": "ROM",
    "ram": "RAM",
    "zero_page": "Zero page",
    "stack": "Stack",
    "oam": "OAM",
    "chr": "CHR",
    "vblank": "Vblank",
}
BAR_WIDTH = 20


class Table(NamedTuple):
    headings: list[str]  # the first is its title
    rows: list[list[int | str]]
    is_cut_short: bool = True  # it may be long, so its smaller rows are not shown at first


def places(feature: Json) -> list[str]:
    return [f"{place['path']}:{place['line']}" for place in feature["asked_at"]]


def _why(feature: Json) -> str:
    if not (asked := places(feature)):
        return "every program" if feature["name"] == "core" else "the shape of the program"
    through = f" through {' > '.join(feature['through'][::-1])}" * bool(feature["through"])
    through += f" with {', '.join(feature['with'])}" * bool(feature["with"])
    return asked[0] + through + f", and {len(asked) - 1} more" * (len(asked) > 1)


def tables(figures: Json) -> list[Table]:
    def rows(kind: str, *keys: str) -> list[list[int | str]]:
        return [[each["name"], *(each[key] for key in keys)] for each in figures[kind]]

    def placed(kind: str) -> list[list[int | str]]:
        return [[name, size, f"${at:04X}"] for name, size, at in rows(kind, "bytes", "address")]

    areas, headings = ("rom", "ram", "zero_page"), ["ROM", "RAM", "Zero page"]
    costs = zip(rows("features", *areas, "vblank"), figures["features"], strict=True)
    features = [[*row, _why(feature)] for row, feature in costs]
    found = [
        Table(["Parts", *headings], rows("parts", *areas), False),
        Table(["Runtime features", *headings, "Vblank", "Asked for at"], features, False),
        Table(["Routines", "Bytes", "Address"], placed("routines")),
        Table(["Variables", "Bytes", "Address"], placed("variables")),
        Table(["Tasks and call sites", "Bytes", "Address"], placed("state")),
        Table(["Constants", "Bytes"], rows("constants", "bytes")),
        Table(["Assets", "Bytes", "Kind"], rows("assets", "bytes", "kind")),
    ]
    return [table for table in found if table.rows]


def _aligned(table: Table, top: int) -> list[str]:
    shown = table.rows[:top] if table.is_cut_short else table.rows
    cells = [table.headings, *([printable(str(cell)) for cell in row] for row in shown)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    sides = [str.rjust if isinstance(cell, int) else str.ljust for cell in table.rows[0]]
    lines = [
        "  ".join(
            side(cell, width) for side, cell, width in zip(sides, row, widths, strict=True)
        ).rstrip()
        for row in cells
    ]
    hidden = len(table.rows) - len(shown)
    return ["", *lines, *[f"and {hidden} more"] * bool(hidden)]


def as_text(figures: Json, top: int) -> str:
    lines = [
        printable(f"{figures['name']}: {figures['mapper']}, optimize {figures['optimize']}"),
        "",
    ]
    for key, title in BUDGETS.items():
        used, limit, unit = figures["budgets"][key].values()
        bar = ("#" * round(BAR_WIDTH * used / limit)).ljust(BAR_WIDTH, ".")
        lines.append(f"{title:10} {bar} {used / limit:4.0%} {used:6} of {limit} {unit}")
    lines += [line for table in tables(figures) for line in _aligned(table, top)]
    return "\n".join([*lines, ""])
