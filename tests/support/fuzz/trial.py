"""Builds one mutated project, under caps, and judges how that ended."""

import random
import signal
import traceback
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from nes_pascal.build import debugging, one_file
from nes_pascal.build.art_files import ArtFiles
from nes_pascal.build.assembling import assemble
from nes_pascal.build.manifest import read_manifest
from nes_pascal.build.sources import plain_disk
from nes_pascal.diagnostics import Code, Failure, render
from support.fuzz.mutations import mutated
from support.fuzz.seeds import MANIFEST, groups

MAX_SECONDS = 10  # of the processor, so that a busy machine changes nothing
MAX_REMEMBERED = 2000
ROM = "ROM"
_objects = {}


class Hang(BaseException):
    """It must pass through the readers' own handlers."""


def _hang(*_):
    raise Hang(f"no end after {MAX_SECONDS} seconds")


@contextmanager
def _time_cap():
    previous = signal.signal(signal.SIGPROF, _hang)
    signal.setitimer(signal.ITIMER_PROF, MAX_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)


def _assemble_once(files, target):
    """Most of a build is the same runtime objects over again."""
    if (key := tuple(files)) in _objects:
        Path(target).write_bytes(_objects[key])
        return
    assemble(files, target)
    if len(_objects) == MAX_REMEMBERED:
        _objects.clear()
    _objects[key] = Path(target).read_bytes()


def _build():
    manifest = read_manifest(MANIFEST)
    for settings in manifest.roms.values():
        translation = one_file.translate(settings, "")
        with patch.object(one_file, "assemble", _assemble_once):
            image, layout = one_file.make_rom(translation, settings)
        assert image.startswith(b"NES\x1a") and len(image) == 16 + 0x8000 + 0x2000 * image[5]
        debugging.contents(layout, settings.output, "", with_fceux=True)
        _require_located(translation.warnings)


def _scan():
    """The graph does this before it converts, and so meets files that have not been checked."""
    for settings in read_manifest(MANIFEST).roms.values():
        for kind, asset in settings.named_assets():
            if asset.files and kind in ("screens", "sprites", "data"):
                ArtFiles(plain_disk(kind)).gather(kind, asset.files[0][1])


def _require_located(diagnostics):
    shown = render(diagnostics)
    shown.encode()
    for code, at, message, _ in diagnostics:
        assert at.path and at.line >= 1 and at.column >= 1 and message, f"not located: {shown}"
        assert code != Code.TOOLCHAIN_FAILED, f"generated code was refused: {shown}"


def write(files, folder):
    for name, data in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(data)


def outcome(files):
    """`ROM`, or the first error's code. Anything that is raised is a fault of ours."""
    with TemporaryDirectory() as folder, chdir(folder), _time_cap():
        write(files, folder)
        try:
            _scan()
            _build()
        except Failure as failure:
            _require_located(failure.diagnostics)
            return next(each.code for each in failure.diagnostics if each.severity == "error")
    return ROM


def case(number):
    """Its group, and its project. The number alone decides them."""
    chance = random.Random(number)
    (group,) = chance.choices(list(groups()), [share for _, share in groups().values()])
    files, mutable = chance.choice(groups()[group][0])
    name = chance.choice(mutable)
    return group, files | {name: mutated(chance, name, files[name])}


def signature(error):
    """Faults that have the same one are most likely the same fault."""
    frames = traceback.extract_tb(error.__traceback__)
    last = ([frame for frame in frames if "nes_pascal" in frame.filename] or frames)[-1]
    return f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
