"""The report as one web page, which has no scripts and loads nothing."""

import re
from html import escape
from pathlib import Path
from string import Template

from nes_pascal.diagnostics.render import printable
from nes_pascal.report.bank_picture import Bar, bars, by_sort, sort_of, totals
from nes_pascal.report.tables import (
    Budget,
    Json,
    Table,
    about_the_cartridge,
    board_of,
    budgets,
    places,
    tables,
    verdict,
)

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
    numbers = sum(isinstance(cell, int) for cell in table.rows[0])
    classes += " crowded" if numbers > 3 else ""
    return f'<section class="{classes}" style="--numbers:{numbers}"><table>{body}</table></section>'


def _bank(bar: Bar) -> str:
    """It unfolds into a list of all that it holds."""
    stripes = "".join(
        f'<i class="{sort.letter}" style="width:{size / bar.limit:.2%}" '
        f'title="{sort.title}: {size:,} bytes"></i>'
        for sort, size in by_sort(bar.contents).items()
    )
    items = "".join(
        f'<li><i class="{sort_of(each).letter}"></i>'
        f"<span>{_text(each['name'] or each['kind'])}</span>{each['bytes']:,}</li>"
        for each in bar.contents
    )
    return (
        f'<details><summary><b>{bar.title}</b><span class="stripes">{stripes}</span>'
        f"<span>{bar.used / bar.limit:.0%}</span><small>{_text(bar.summary)}</small></summary>"
        f"<ul>{items}</ul></details>\n"
    )


def _banks(banks: list[Json]) -> str:
    key = "".join(
        f'<li><i class="{sort.letter}"></i>{sort.title} {size:,}</li>'
        for sort, size in totals(banks).items()
    )
    return (
        f'<section class="wide banks"><h2>Banks</h2><ul class="key">{key}</ul>'
        f"<div>{''.join(map(_bank, bars(banks)))}</div></section>"
    )


def _note(figures: Json) -> str:
    if figures["overflow"]:
        return f"<strong>{verdict(figures)}</strong>"
    sentences = _text(" ".join([*about_the_cartridge(figures), WORST_CASES]))
    return re.sub(r"`(.*?)`", r"<code>\1</code>", sentences)


def as_page(figures: Json) -> str:
    asked = {feature["name"]: places(feature) for feature in figures["features"]}
    shown = [_table(t, asked if "Vblank" in t.headings else {}) for t in tables(figures)]
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return template.substitute(
        {key: _text(figures[key]) for key in ("name", "optimize")},
        mapper=board_of(figures),
        note=_note(figures),
        budgets="\n".join(map(_budget, budgets(figures))),
        tables="\n".join([_banks(figures["banks"]), *shown] if figures["banks"] else shown),
    )
