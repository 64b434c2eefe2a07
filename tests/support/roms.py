"""Builds ROMs in this process, and runs them in cynes."""

import json
import re
import subprocess
from copy import copy
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cynes
import pytest

from nes_pascal.banking.policy import GENEROUS
from nes_pascal.build import steps
from nes_pascal.build.art_files import ArtFiles
from nes_pascal.build.assembling import Assembly, assemble, assemble_packed
from nes_pascal.build.asset_options import checked_assets
from nes_pascal.build.debugging import mesen_labels
from nes_pascal.build.link import link
from nes_pascal.build.link_parts import Parts
from nes_pascal.build.settings import RomSettings
from nes_pascal.build.sources import Disk, Gathering, plain_disk
from nes_pascal.cartridge import linker
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START
from nes_pascal.diagnostics import Failure, File
from nes_pascal.runtime.files import feature_sources
from support.nestopia import Nestopia

ROOT = Path(__file__).resolve().parents[2]
BUTTONS = {
    name: 0x80 >> bit
    for bit, name in enumerate(("a", "b", "select", "start", "up", "down", "left", "right"))
}
_SCRATCH = TemporaryDirectory()
SCRATCH = Path(_SCRATCH.name)
LINKER_CONFIGURATION = SCRATCH / "cartridge.cfg"
LINKER_CONFIGURATION.write_bytes(linker.configuration())


def art(name):
    return (ROOT / "tests/data" / name).read_bytes()


GARDEN = {
    "chr": [art("tiles.chr")],
    "nametable": [art("garden.nam")],
    "collision_map": [art("garden.cmap")],
    "metasprites": [art("hero.json"), art("bat.json")],
}


def sprite_asset(name, animations, **root):
    """Each animation is a list of frames, and each frame a list of (x, y, tile)."""

    def frame(parts):
        return {"sprites": [{"x": x, "y": y, "tile": t, "attributes": 0} for x, y, t in parts]}

    listed = [
        {"name": key, "frames": list(map(frame, frames))} for key, frames in animations.items()
    ]
    header = {"format": "png2chr-studio-animation", "version": 4, "name": name}
    return header | {"animations": listed} | root


def with_sprites(*assets):
    return {"chr": GARDEN["chr"], "metasprites": [json.dumps(each).encode() for each in assets]}


@cache
def runtime_object(feature):
    target = str(SCRATCH / f"{feature}.o")
    assemble(Assembly(plain_disk(), "").gather(str(feature_sources()[feature])), target)
    return target


def convert(kind, name, entry):
    """An entry is as in a manifest. Its files are paths."""
    (asset,) = checked_assets(kind, {name: entry}, str)
    finder = ArtFiles(plain_disk(kind))
    return steps.convert_named(kind, asset, [finder.first(p) for _, p in asset.files], finder.open)


def library_of(text, files, defines=()):
    disk = Disk(lambda _: files, files.__contains__, lambda n: File(n, files[n].encode()), {})
    gathering = Gathering(disk, "test.pas", ())
    gathering.gather(File("test.pas", text.encode()), defines)
    return gathering


def translate(
    text, assets=GARDEN, files=None, kept=None, assisted=False, recordings=(), **settings
):
    """`files` are units and includes, by name."""
    converted, interfaces = [], []
    for kind, contents in assets.items():
        for each in contents.items() if kind in steps.NAMED else contents:
            named = kind in steps.NAMED
            neutral, *interface = (
                convert(kind, *each) if named else steps.convert(kind, [File(kind, each)])
            )
            converted.append((kind, neutral))
            interfaces += interface
    source, options = File("test.pas", text.encode()), RomSettings(**settings)
    found = library_of(text, files or {}, options.defines).found
    outputs = steps.compile_pascal(
        source, found, interfaces, assets, options, kept, assisted, recordings
    )
    return outputs, converted


def diagnostics(text, assets=GARDEN, **settings):
    try:
        return steps.warnings_in(translate(text, assets, **settings)[0].info)
    except Failure as failure:
        return failure.diagnostics


def errors(text, assets=GARDEN, **settings):
    return [each for each in diagnostics(text, assets, **settings) if each.severity == "error"]


class Rom:
    def __init__(self, text, assets=GARDEN, files=None, policy=GENEROUS, **settings):
        self.outputs, self.converted = translate(text, assets, files, **settings)
        self.settings = RomSettings(**settings)
        self.assembly = self.outputs.assembly.decode()
        self.features = steps.features_in(self.outputs.needs)
        self.link(policy)

    def on(self, mapper, policy=GENEROUS):
        """The same compilation, linked for another board."""
        other = copy(self)
        other.settings = self.settings._replace(mapper=mapper)
        other.link(policy)
        return other

    def link(self, policy):
        assembly, needs, info, code = self.outputs
        program, packed = str(SCRATCH / "program.o"), str(SCRATCH / "packed.o")
        assemble_packed(steps.pack_assets(needs, self.converted, self.settings), packed)
        assemble([File(program, assembly)], program)
        runtime = list(map(runtime_object, self.features))
        self.objects = [program, packed, *runtime]
        packer = partial(steps.packer, needs, self.converted, self.settings)
        linked = link(Parts(program, packed, [], runtime, info, lambda: code, packer), policy)
        self.linked = linked
        self.image, self.layout, self.warnings = linked.image, linked.layout, linked.warnings
        self.labels = mesen_labels(self.layout).decode()

    def address_of(self, symbol):
        """Only for the ROM that was built last."""
        outputs = ["-o", SCRATCH / "again.nes", "-Ln", SCRATCH / "labels"]
        subprocess.run(["ld65", "-C", LINKER_CONFIGURATION, *outputs, *self.objects], check=True)
        return int(re.search(rf"(\w+) \.{symbol}\n", (SCRATCH / "labels").read_text())[1], 16)

    def variables(self, read):
        """What each holds, given a function from an address to its byte."""
        return {
            each.name.rpartition(".")[2]: bytes(
                map(read, range(each.start, each.start + each.size))
            )
            for each in self.layout.variables
        }

    def boot(self):
        (SCRATCH / "test.nes").write_bytes(self.image)
        return Machine(SCRATCH / "test.nes", self.labels)

    def boot_quickly(self):
        """For long runs that only look at the RAM."""
        return QuickMachine(self.image, self.labels)


def spans_in(labels):
    spans = {}
    for line in labels.splitlines():
        kind, span, name = line.split(":")
        if kind != "NesPrgRom":
            start = 0 if kind == "NesInternalRam" else CARTRIDGE_RAM_START
            bounds = [start + int(each, 16) for each in span.split("-")]
            spans[name] = range(bounds[0], bounds[-1] + 1)
    return spans


class Machine:
    def __init__(self, path, labels=None):
        self.nes = cynes.NES(str(path))
        self.spans = spans_in(labels or path.with_suffix(".mlb").read_text(encoding="utf-8"))

    def run(self, frames, *held):
        self.nes.controller = sum(BUTTONS[name] for name in held)
        self.picture = self.nes.step(frames).copy()
        assert not self.nes.has_crashed
        return self

    def run_until(self, flag="Done", frames=3000):
        for _ in range(frames):
            if self.run(1)[flag]:
                return self.run(2)
        pytest.fail(f"{flag} was never set")

    def bytes(self, name):
        return bytes(self.nes[address] for address in self.spans[name])

    def __getitem__(self, name):
        return int.from_bytes(self.bytes(name), "little")

    def __setitem__(self, name, value):
        span = self.spans[name]
        for address, byte in zip(span, value.to_bytes(len(span), "little"), strict=True):
            self.nes[address] = byte


class QuickMachine(Machine):
    """In Nestopia, which takes a sixth of the time for a frame."""

    def __init__(self, image, labels):
        self.nes, self.spans = Nestopia(image), spans_in(labels)

    def run(self, frames, *held):
        self.nes.run(frames, *held)
        return self


def program(declarations, body, after=""):
    """`Done` is set once `after` has run."""
    return (
        f"program Test;\nvar Done: boolean;\n{declarations}\nbegin\n{body};\n"
        f"nes.run;\n{after};\nDone := true\nend."
    )


def run(declarations, body, after="", assets=GARDEN, **settings):
    return Rom(program(declarations, body, after), assets, **settings).boot().run_until()
