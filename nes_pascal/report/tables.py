"""The report as tables, which the text and the page both show."""

from collections import Counter
from typing import Any, NamedTuple

from nes_pascal.diagnostics.render import printable
from nes_pascal.report import bank_picture

Json = dict[str, Any]
TITLES = {
    "rom": "ROM",
    "fixed_bank": "Fixed bank",
    "ram": "RAM",
    "cartridge_ram": "Cartridge RAM",
    "zero_page": "Zero page",
    "stack": "Stack",
    "oam": "OAM",
    "chr": "CHR",
    "vblank": "Vblank",
}
BAR_WIDTH = 20
KIB = 0x400
_UNASKED = {
    "core": "every program",
    "tile_animation": "an animated screen",
    "blank_screen": "having no screen",
}
_CRAMPED = "The fixed bank is cramped, so tasks, figures and sound take a little more time."
_SAVES = {"battery": "a battery", "flash": "saves in flash"}


class Budget(NamedTuple):
    title: str
    used: int
    limit: int
    unit: str


class Table(NamedTuple):
    headings: list[str]  # the first is its title
    rows: list[list[int | str]]
    is_cut_short: bool = True  # it may be long, so its smaller rows are not shown at first


def places(feature: Json) -> list[str]:
    return [f"{place['path']}:{place['line']}" for place in feature["asked_at"]]


def _why(feature: Json) -> str:
    if not (asked := places(feature)):
        return _UNASKED.get(feature["name"], "the shape of the program")
    through = f" through {' > '.join(feature['through'][::-1])}" if feature["through"] else ""
    through += f" with {', '.join(feature['with'])}" if feature["with"] else ""
    return asked[0] + through + (f", and {len(asked) - 1} more" if len(asked) > 1 else "")


def budgets(figures: Json) -> list[Budget]:
    has_chr_ram = figures["cartridge"] and figures["cartridge"]["chr_ram_bytes"]
    titles = TITLES | ({"chr": "CHR-RAM"} if has_chr_ram else {})
    return [Budget(titles.get(key, key), **each) for key, each in figures["budgets"].items()]


def board_of(figures: Json) -> str:
    """Or the setting, if no board holds the game."""
    return str(figures["cartridge"]["board"] if figures["cartridge"] else figures["mapper"])


def about_the_cartridge(figures: Json) -> list[str]:
    """In sentences. There is nothing to say of the simplest one."""
    cartridge = figures["cartridge"]
    if not cartridge or not (cartridge["reason"] or figures["banks"]):
        return []
    size, most = cartridge["rom_bytes"] // KIB, cartridge["most_rom_bytes"] // KIB
    others = {"CHR-ROM": "chr_rom_bytes", "CHR-RAM": "chr_ram_bytes", "RAM": "ram_bytes"}
    *parts, last = [
        f"{size} KiB of ROM" + (f" (it can grow to {most})" if most > size else ""),
        *(
            f"{cartridge[key] // KIB} KiB of {name}"
            for name, key in others.items()
            if cartridge[key]
        ),
        *([_SAVES[cartridge["saves"]]] if cartridge["saves"] else []),
    ]
    why = [f"This board was chosen because {cartridge['reason']}."] if cartridge["reason"] else []
    sentences = [*why, f"The cartridge has {', '.join(parts)} and {last}."]
    return sentences + [_CRAMPED] * cartridge["is_cramped"]


def verdict(figures: Json) -> str:
    """Empty for a ROM that fits."""
    if not figures["overflow"]:
        return ""
    ((title, used, limit, unit),) = budgets(figures)
    if used <= limit:
        return f"It does not fit: the {limit - used} {unit} of {title} that are left are in gaps."
    return f"It does not fit: {title} is at least {used - limit} {unit} over its limit."


def _far_use(use: Json) -> list[int | str]:
    verb = "calls" if use["kind"] == "routines" else "reads"
    name = f"data.{use['name']}" if use["kind"] == "data" else use["name"]
    return [f"{use['routine']} {verb} {name}", use["cycles"], use["weight"]]


def _address(row: Json) -> str:
    bank = "" if row.get("bank") is None else f"{row['bank']}:"
    return f"{bank}${row['address']:04X}"


def _user_tables(figures: Json) -> list[Table]:
    """The totals, and then a table for each kind of user."""
    (budget,) = budgets(figures)
    kinds: dict[str, list[list[int | str]]] = {}
    totals = Counter[str]()
    for user in figures["overflow"]["users"]:
        kind = user["kind"].replace("_", " ")
        kinds.setdefault(kind, []).append([user["name"], user["size"]])
        totals[kind] += user["size"]
    unit, largest_first = budget.unit.capitalize(), totals.most_common()
    return [
        Table([f"Users of {budget.title}", unit], [[*row] for row in largest_first], False),
        *(Table([kind.capitalize(), unit], kinds[kind]) for kind, _ in largest_first),
    ]


def tables(figures: Json) -> list[Table]:
    def rows(kind: str, *keys: str) -> list[list[int | str]]:
        return [[each["name"], *(each[key] for key in keys)] for each in figures[kind]]

    def placed(kind: str) -> list[list[int | str]]:
        return [[each["name"], each["bytes"], _address(each)] for each in figures[kind]]

    areas = [
        key for key in ("rom", "ram", "cartridge_ram", "zero_page") if key in figures["budgets"]
    ]
    headings = [TITLES[key] for key in areas]
    costs = zip(rows("features", *areas, "vblank"), figures["features"], strict=True)
    features = [[*row, _why(feature)] for row, feature in costs]
    found = [
        *(_user_tables(figures) if figures["overflow"] else []),
        Table(["Parts", *headings], rows("parts", *areas), False),
        Table(["Runtime features", *headings, "Vblank", "Asked for at"], features, False),
        Table(["Far calls and reads", "Cycles", "Weight"], [*map(_far_use, figures["far_uses"])]),
        Table(["Routines", "Bytes", "Address"], placed("routines")),
        Table(["Variables", "Bytes", "Address"], placed("variables")),
        Table(["Tasks and call sites", "Bytes", "Address"], placed("state")),
        Table(["Constants", "Bytes"], rows("constants", "bytes")),
        Table(["Assets", "Bytes", "Kind"], rows("assets", "bytes", "kind")),
        Table(
            ["Worlds", "Screens", "Bytes", "Per screen", "Objects", "Their bytes"],
            rows("worlds", "screens", "bytes", "bytes_per_screen", "objects", "object_bytes"),
        ),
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
    return ["", *lines, *([f"and {hidden} more"] if hidden else [])]


def as_text(figures: Json, top: int) -> str:
    lines = [
        printable(f"{figures['name']}: {board_of(figures)}, optimize {figures['optimize']}"),
        *about_the_cartridge(figures),
        *filter(None, [verdict(figures)]),
        "",
    ]
    width = max(10, *(len(budget.title) for budget in budgets(figures)))
    for title, used, limit, unit in budgets(figures):
        bar = ("#" * round(BAR_WIDTH * min(used / limit, 1))).ljust(BAR_WIDTH, ".")
        lines.append(f"{title:{width}} {bar} {used / limit:4.0%} {used:6} of {limit} {unit}")
    lines += bank_picture.as_lines(figures["banks"])
    lines += [line for table in tables(figures) for line in _aligned(table, top)]
    return "\n".join([*lines, ""])
