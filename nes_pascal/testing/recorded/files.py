"""Stores a recorded test under a name that nothing in the project has yet."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from nes_pascal.assets.reading.pictures import signed_png
from nes_pascal.live.recording import Refusal, Written
from nes_pascal.testing.recorded.script import Script

FOLDER = "tests"


def _create(files: dict[Path, bytes]) -> None:
    """All of them or none, and never in place of another file."""
    made = []
    try:
        for path, contents in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                made.append(path)
                file.write(contents)
    except OSError as error:
        for path in made:
            with suppress(OSError):
                path.unlink()
        raise Refusal(f"Cannot write {error.filename or made[-1]}: {error.strerror}.") from None


def store(project: Path, script: Script) -> Written:
    assert script.screen
    folder = project / FOLDER
    # pytest refuses two files of one name, even in different folders.
    taken = {path.name.lower() for path in (*project.glob("*.py"), *folder.rglob("*.py"))}
    for name in (f"recorded_{number}" for number in count(1)):
        screen, saves, test = f"screens/{name}.png", f"saves/{name}.sav", f"test_{name}.py"
        if test not in taken and not any(
            os.path.lexists(folder / e) for e in (screen, saves, test)
        ):
            break
    text = script.text(name, screen, saves)
    files = {screen: signed_png(script.screen), saves: script.saves, test: text.encode()}
    _create({folder / path: contents for path, contents in files.items() if contents})
    return Written(f"{FOLDER}/{test}", text)
