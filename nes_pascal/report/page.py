"""The report as one web page, which has no scripts and loads nothing."""

from html import escape
from pathlib import Path
from string import Template

from nes_pascal.diagnostics.render import printable
from nes_pascal.report.tables import BUDGETS, Json, Table, places, tables

NEARLY_FULL = 0.9


def _text(value: object) -> str:
    return escape(printable(str(value)))


def _budget(title: str, used: int, limit: int, unit: str) -> str:
    return (
        f'<div class="budget{" full" * (used >= NEARLY_FULL * limit)}"><h2>{title}</h2>'
        f'<b>{used / limit:.0%}</b><div class="bar"><i style="width:{used / limit:.1%}"></i></div>'
        f"{used:,} of {limit:,} {unit}</div>"
    )


def _cell(value: int | str, largest: int, details: list[str]) -> str:
    if isinstance(value, int):
        share = f' style="--share:{value / largest:.0%}"' if largest else ""
        return f'<td class="number{" zero" * (not value)}"{share}>{value:,}</td>'
    if len(details) > 1:
        listed = "<br>".join(map(_text, details))
        return f"<td><details><summary>{_text(value)}</summary>{listed}</details></td>"
    return f"<td>{_text(value)}</td>"


def _table(table: Table, details: dict[str, list[str]]) -> str:
    """The second column has bars, and the last unfolds into its row's details."""
    largest, last = max(int(row[1]) for row in table.rows), len(table.headings) - 1
    headings = "".join(
        f'<th class="{"number" * isinstance(cell, int)}">{heading}</th>'
        for heading, cell in zip(table.headings, table.rows[0], strict=True)
    )
    rows = []
    for row in table.rows:
        own = details.get(str(row[0]), [])
        cells = (_cell(cell, largest * (n == 1), own * (n == last)) for n, cell in enumerate(row))
        rows.append(f"<tr>{''.join(cells)}</tr>\n")
    kind = "list" if table.is_cut_short else "wide"
    body = f"<thead><tr>{headings}</tr></thead>\n<tbody>{''.join(rows)}</tbody>"
    return f'<section class="{kind}"><table>{body}</table></section>'


def as_page(figures: Json) -> str:
    asked = {feature["name"]: places(feature) for feature in figures["features"]}
    shown = [_table(t, asked if "Vblank" in t.headings else {}) for t in tables(figures)]
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return template.substitute(
        {key: _text(figures[key]) for key in ("name", "mapper", "optimize")},
        budgets="\n".join(_budget(title, **figures["budgets"][k]) for k, title in BUDGETS.items()),
        tables="\n".join(shown),
    )
