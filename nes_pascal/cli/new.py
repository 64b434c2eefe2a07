"""Makes a small playable project. It never replaces a file."""

import os
from argparse import ArgumentParser, Namespace

from nes_pascal.build.files import replace_file
from nes_pascal.build.project import DEFAULT_SCONSTRUCT
from nes_pascal.cli.templates import NEW_SAVE_ID, TEMPLATES
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.runtime.files import DATA
from nes_pascal.web.settings import new_save_id

IGNORED = "/build/\n/dist/\n__pycache__/\n.sconsign*\n*.nes\n*.mlb\n*.dbg\n*.nl\n"


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="it is created if need be")
    parser.add_argument(
        "--template", choices=list(TEMPLATES), default="garden", help="the game to start from"
    )


def run(options: Namespace, _: ArgumentParser) -> int:
    template = TEMPLATES[options.template]
    art = [DATA / "assets" / name for name in template.art]
    texts = [DATA / "assets" / name for name in template.texts]
    files = {
        "SConstruct": DEFAULT_SCONSTRUCT.read_bytes(),
        "nes-pascal.toml": template.manifest.replace(NEW_SAVE_ID, new_save_id()).encode(),
        "src/game.pas": (DATA / "games" / template.source).read_bytes(),
        "tests/test_game.py": template.test.encode(),
        **{f"art/{path.name}": path.read_bytes() for path in art},
        **{f"text/{path.name}": path.read_bytes() for path in texts},
    }
    for path in (os.path.join(options.folder, name) for name in files):
        if os.path.lexists(path):
            message, hint = "this file is in the way of a new project", "choose another folder"
            raise Failure.of(Code.OUTPUT_CONFLICT, Location(path), message, hint)
    if not os.path.lexists(os.path.join(options.folder, ".gitignore")):
        files[".gitignore"] = IGNORED.encode()
    for name, data in files.items():
        replace_file(os.path.join(options.folder, name), data)
    print(f"made {options.folder}; in that folder, run `nes-pascal watch --play` to play it")
    return 0
