"""Says what an error or a warning means, with an example that fails and the same one mended."""

from argparse import ArgumentParser, Namespace
from textwrap import fill, indent

from nes_pascal.diagnostics.explanations import Explanation, explanations

WIDTH = 80


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("code", nargs="?", metavar="CODE", help="as in E3005 (default: list them)")


def _text(entry: Explanation) -> str:
    parts = [f"{entry.code}: {entry.title}", fill(entry.about, WIDTH, break_on_hyphens=False)]
    if entry.has_example:
        failing, mended = (entry.example(mended, abridged=True) for mended in (False, True))
        changed = {name: text for name, text in mended.items() if failing.get(name) != text}
        opening = "This is warned of:" if entry.code.startswith("W") else "This fails:"
        for title, files in ((opening, failing), ("Mended:", changed)):
            shown = [f"  {name}\n{indent(text.rstrip(), '    | ')}" for name, text in files.items()]
            parts += ["\n".join([title, *shown])] if shown else []
    return "\n\n".join(parts)


def run(options: Namespace, parser: ArgumentParser) -> int:
    entries = explanations()
    if options.code is None:
        print("\n".join(f"{code}  {entry.title}" for code, entry in entries.items()))
        return 0
    code = options.code.upper().rstrip(":")
    if not (entry := entries.get(code) or entries.get(f"E{code}") or entries.get(f"W{code}")):
        parser.error(f"there is no code `{options.code}`; `nes-pascal explain` lists them")
    print(_text(entry))
    return 0
