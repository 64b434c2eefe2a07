"""Builds one program, with no project."""

import os
from argparse import ArgumentParser, Namespace

from nes_pascal.build import one_file
from nes_pascal.build.settings import CHOICES, MAX_QUEUE, RomSettings
from nes_pascal.cli import COMMANDS
from nes_pascal.diagnostics import Code, Failure, Location, did_you_mean
from nes_pascal.diagnostics.terminal import show_diagnostics


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a .pas or .nsp program")
    add = parser.add_argument_group("one program (asset paths are relative to SOURCE)").add_argument
    add("-o", "--output", metavar="OUT.nes", help="the ROM to write")
    add("--chr", metavar="FILE", help="8 KiB of tiles")
    add("--nametable", metavar="FILE", help="1,024 bytes of tiles and attributes")
    add("--nametable-tiles", metavar="FILE", help="960 bytes, with --nametable-attributes")
    add("--nametable-attributes", metavar="FILE", help="64 bytes")
    add("--metasprite", metavar="FILE", action="append", default=[], help="sprite JSON; repeatable")
    add("--collision-map", metavar="FILE", help="30 rows of 32 zeros and ones")
    add("--font", metavar="FILE", help="a PNG of glyphs, from the space onwards")
    add("--mirroring", metavar="horizontal|vertical", type=str.lower, default="horizontal")
    add("--mapper", choices=CHOICES["mapper"], type=str.lower, default=RomSettings().mapper)
    add("--region", choices=CHOICES["region"], type=str.lower, default=RomSettings().region)
    add("--sprite-size", choices=CHOICES["sprite_size"], type=str.lower, default="8x8")
    add("--optimize", choices=CHOICES["optimize"], type=str.lower, default="speed")
    add("--checks", action="store_true", help="halt on a bad index, range, division or assert")
    add("--fceux-labels", action="store_true", help="also write FCEUX's .nl files")
    add("-D", "--define", metavar="NAME", action="append", default=[], help="for {$ifdef}")
    add("--unit-path", metavar="DIR", action="append", default=[], help="where else units are")
    add("--asm", metavar="FILE", action="append", default=[], help="ca65 source; repeatable")
    add("--background-queue", metavar="N", type=int, default=4, help="writes per frame (default 4)")


def run(options: Namespace, parser: ArgumentParser) -> int:
    if not options.output:
        if not os.path.exists(options.source) and "." not in options.source:
            hint = did_you_mean(options.source, COMMANDS, "see --help")
            parser.error(f"unknown command `{options.source}`; {hint}")
        parser.error("name the ROM to write with -o")
    if not 1 <= options.background_queue <= MAX_QUEUE:
        parser.error(f"--background-queue is from 1 to {MAX_QUEUE}")
    _check_flags(options)

    def beside_source(path: str | None) -> str:
        return os.path.join(os.path.dirname(options.source), path) if path else ""

    settings = RomSettings(
        source=options.source or os.curdir,
        output=options.output,
        mirroring=options.mirroring,
        mapper=options.mapper,
        region=options.region,
        sprite_size=options.sprite_size,
        optimize=options.optimize,
        background_queue=options.background_queue,
        checks=options.checks,
        fceux_labels=options.fceux_labels,
        defines=tuple(options.define),
        unit_paths=tuple(map(beside_source, options.unit_path)),
        asm=tuple(map(beside_source, options.asm)),
        font=beside_source(options.font),
        chr=beside_source(options.chr),
        nametable=beside_source(options.nametable or options.nametable_tiles),
        metasprites=tuple(map(beside_source, options.metasprite)),
        collision_map=beside_source(options.collision_map),
    )
    attributes = beside_source(options.nametable_attributes)
    one_file.refuse_to_overwrite(settings, [attributes])
    translation = one_file.translate(settings, os.path.dirname(options.source), attributes)
    one_file.refuse_to_overwrite(settings, translation.also_read)
    show_diagnostics(translation.warnings)
    image, layout = one_file.make_rom(translation, settings)
    show_diagnostics(one_file.write_outputs(settings, translation, image, layout))
    print(f"{settings.output}: {layout.summary}")
    return 0


def _check_flags(options: Namespace) -> None:
    at = Location(options.source)
    if options.mirroring not in CHOICES["mirroring"]:
        message = f"--mirroring is `{options.mirroring}`"
        raise Failure.of(Code.BAD_MIRRORING, at, message, "it is `horizontal` or `vertical`")
    parts = [options.nametable_tiles, options.nametable_attributes]
    if any(parts) and (options.nametable or not all(parts)):
        message = "give --nametable alone, or both --nametable-tiles and --nametable-attributes"
        raise Failure.of(Code.NAMETABLE_OPTIONS_CONFLICT, at, message)
