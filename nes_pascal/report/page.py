"""The report as one web page, which has no scripts and loads nothing."""

from html import escape
from pathlib import Path
from string import Template

from nes_pascal.diagnostics.render import printable
from nes_pascal.report.tables import Budget, Json, Table, budgets, places, tables, verdict

NEARLY_FULL = 0.9
WORST_CASES = "The stack and the vblank are worst cases, without your own assembly."


def _text(value: object) -> str:
    return escape(printable(str(value)))


def _budget(budget: Budget) -> str:
    title, used, limit, unit = budget
    classes = "budget full" if used >= NEARLY_FULL * limit else "budget"
    bar = f'<div class="bar"><i style="width:{min(used / limit, 1):.1%}"></i></div>'
    return (
        f'<div class="{classes}"><h2>{title}</h2><b>{used / limit:.0%}</b>{bar}'
        f"{used:,} of {limit:,} {unit}</div>"
    )


def _cell(value: int | str, largest: int, details: list[str]) -> str:
    if isinstance(value, int):
        share = f' style="--share:{value / largest:.0%}"' if largest else ""
        return f'<td class="{"number" if value else "number zero"}"{share}>{value:,}</td>'
    if len(details) > 1:
        listed = "<br>".join(map(_text, details))
        return f"<td><details><summary>{_text(value)}</summary>{listed}</details></td>"
    return f"<td>{_text(value)}</td>"


def _table(table: Table, details: dict[str, list[str]]) -> str:
    """The second column has bars, and the last unfolds into its row's details."""
    largest, last = max(int(row[1]) for row in table.rows), len(table.headings) - 1
    headings = "".join(
        f'<th class="number">{heading}</th>' if isinstance(cell, int) else f"<th>{heading}</th>"
        for heading, cell in zip(table.headings, table.rows[0], strict=True)
    )
    rows = []
    for row in table.rows:
        own = details.get(str(row[0]), [])
        cells = (
            _cell(cell, largest if n == 1 else 0, own if n == last else [])
            for n, cell in enumerate(row)
        )
        rows.append(f"<tr>{''.join(cells)}</tr>\n")
    classes = "list" if table.is_cut_short else "wide stacking" if details else "wide"
    body = f"<thead><tr>{headings}</tr></thead>\n<tbody>{''.join(rows)}</tbody>"
    return f'<section class="{classes}"><table>{body}</table></section>'


def as_page(figures: Json) -> str:
    asked = {feature["name"]: places(feature) for feature in figures["features"]}
    shown = [_table(t, asked if "Vblank" in t.headings else {}) for t in tables(figures)]
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return template.substitute(
        {key: _text(figures[key]) for key in ("name", "mapper", "optimize")},
        note=f"<strong>{verdict(figures)}</strong>" if figures["overflow"] else WORST_CASES,
        budgets="\n".join(map(_budget, budgets(figures))),
        tables="\n".join(shown),
    )
