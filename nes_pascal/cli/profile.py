"""Runs a ROM without a picture, and says where its cycles go."""

import os
from argparse import ArgumentParser, Namespace

from nes_pascal.build.files import INPUTS, read_input, replace_file
from nes_pascal.build.inquiry import from_here
from nes_pascal.build.messages import Stage
from nes_pascal.cartridge.timing import CONSOLES, consoles_of
from nes_pascal.cli.build import positive_number
from nes_pascal.cli.one_rom import add_rom, examine, write_picture
from nes_pascal.debuginfo.recordings import read_recording
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.profile.report import chart, recording
from nes_pascal.profile.report import describe as summary
from nes_pascal.profile.sampler import sample_script
from nes_pascal.profile.script import Script, read_script
from nes_pascal.testing.recorded.reading import RecordedTest


def describe(parser: ArgumentParser) -> None:
    add_rom(parser)
    add = parser.add_argument
    playing = parser.add_mutually_exclusive_group()
    playing.add_argument(
        "--input",
        metavar="SCRIPT",
        default="300",
        help="frames and the buttons held in them, as in '30, 1 start, 120 right+a'; "
        "the second pad's follow a '/' (default: 300)",
    )
    playing.add_argument(
        "--replay", metavar="TEST.py", help="play a test that was recorded in the player"
    )
    add(
        "--top",
        metavar="N",
        type=positive_number,
        default=12,
        help="rows in each table (default: 12)",
    )
    add("--console", choices=list(CONSOLES), help='for `region = "any"` (default: ntsc)')
    add("--plot", metavar="OUT.png", help="also draw the cost of each frame")
    add("--record", metavar="OUT.json", help="also write a file for the manifest's `profiles`")


def run(options: Namespace, parser: ArgumentParser) -> int:
    try:
        buttons = read_script(options.input)
    except ValueError as problem:
        parser.error(f"--input: {problem}")
    test = None if options.replay is None else RecordedTest(options.replay)
    options.rom = options.rom or (test and test.rom)
    product = examine(options, parser, Stage.LINKED)
    if not product.linked:
        raise Failure(product.diagnostics)
    layout = product.linked.layout
    region = layout.cartridge.region
    if options.console and options.console not in consoles_of(region):
        parser.error(f'--console: this ROM is for `{region}` alone; set `region = "any"` for all')
    script = test.script(layout) if test else Script(buttons)
    samples = sample_script(product.linked.image, layout, script, options.console or region)
    if check := samples.failure:
        path = next((p for p in layout.lines if os.path.basename(p) == check.file), check.file)
        when = f"in frame {len(samples.frames)}" if samples.frames else "before `nes.run`"
        message = f"the game halted {when}: {check.what}"
        at = Location(from_here(product.top, path), check.line)
        raise Failure.of(Code.GAME_HALTED, at, message)
    if not samples.frames:
        message = "the program does not reach `nes.run` within five seconds"
        at = Location(from_here(product.top, product.settings.source))
        raise Failure.of(Code.GAME_HALTED, at, message)
    print(summary(samples, layout.origins, options.top))
    if options.plot:
        write_picture(options.plot, chart(samples))
    if options.record:
        _write_recording(options.record, recording(samples, layout.origins))
    return 0


def _write_recording(path: str, data: bytes) -> None:
    try:
        if os.path.exists(path):
            read_recording(read_input(path, INPUTS["profiles"]))
    except Failure:
        message = "this is not a recorded profile, so it is not replaced"
        raise Failure.of(
            Code.OUTPUT_CONFLICT, Location(path), message, "choose another name"
        ) from None
    replace_file(path, data)
    print(f"wrote {path}", flush=True)
