"""Builds the project's ROMs, then runs its game tests with pytest.

Any other arguments are pytest's, as in `nes-pascal test -k jump -x`.
"""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from nes_pascal.build.project import find_project

PASSES_ARGUMENTS_ON = True
PYTEST_MISUSE = 4


def describe(parser: ArgumentParser) -> None:
    parser.allow_abbrev = False
    parser.add_argument(
        "--record", action="store_true", help="store the screens that tests compare"
    )


def run(options: Namespace, parser: ArgumentParser) -> int:
    if missing := [name for name in ("cynes", "pytest") if not find_spec(name)]:
        names = " ".join(missing)
        parser.error(
            f"game tests need the `test` extra; run `{sys.executable} -m pip install {names}`"
        )
    # The paths that the user gives lead from here; without any, all the project's tests run.
    names_a_path = any(os.path.exists(word.partition("::")[0]) for word in options.others)
    folder = os.getcwd() if names_a_path else find_project().root
    # Not in this process, which would then hold the project's lock while the tests wait for it.
    if subprocess.call([sys.executable, "-P", "-m", "nes_pascal.cli", "build"]):
        return 1
    recording = ["--nes-record"] if options.record else []
    words = ["-p", "nes_pascal.pytest_plugin", *recording, *options.others]
    status = subprocess.call([sys.executable, "-m", "pytest", *words], cwd=folder)
    return 2 if status == PYTEST_MISUSE else int(bool(status))
