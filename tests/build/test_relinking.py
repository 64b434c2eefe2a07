"""A link redoes only what an edit has changed, and gives the ROM of a clean build."""

import os
import shutil

import pytest
from large_game import edit_body, edit_cell, large_project
from support.art import legal_screen
from support.projects import SCONS, execute
from support.roms import Rom

from nes_pascal.build import packing, steps
from nes_pascal.build.store import Store
from nes_pascal.cartridge.boards import BOARDS
from nes_pascal.diagnostics.overflow import Overflow

# With KILL, it leaves half an object for a part of the program, and ends the build.
LOGGING_CA65 = """#!/bin/sh
echo "$2" >> {log}
case "$KILL$2" in 1*"(program"*) echo half > "$2"; kill -9 $PPID; exit 0;; esac
exec {ca65} "$@"
"""


def test_edits_to_a_big_game_with_a_killed_build_and_a_damaged_cache(tmp_path):
    game, log, ca65 = large_project(tmp_path / "game", 1000), tmp_path / "log", tmp_path / "ca65"
    manifest = game / "nes-pascal.toml"
    settings = 'mapper = "mmc3"\nasm = ["own.s"]\nsource'
    manifest.write_text(manifest.read_text().replace("source", settings))
    (game / "own.s").write_text(".export local_0 = 1 ; the compiler has a label of this name\n")
    ca65.write_text(LOGGING_CA65.format(log=log, ca65=shutil.which("ca65")))
    ca65.chmod(0o755)

    def assembled(**keywords):
        """The objects that the link has made."""
        log.write_text("")
        execute([SCONS, "-Q"], game, PATH=f"{tmp_path}{os.pathsep}{os.environ['PATH']}", **keywords)
        paths = filter(None, log.read_text().splitlines())
        return [os.path.basename(path) for path in paths if not path.startswith(str(game))]

    assert sum(name.startswith("(program") for name in assembled()) > 2
    edit_body(game, 0)
    (only,) = assembled()
    assert only.startswith("(program")
    edit_cell(game, 0)
    assert assembled() == ["(assets).o"]
    edit_body(game, 2)
    assembled(status=-9, KILL="1")
    for entry in sorted((tmp_path / "cache").glob("??/*"))[::2]:
        entry.write_bytes(entry.read_bytes()[:-1])
    assembled()
    shutil.copytree(game, clean := tmp_path / "clean", ignore=lambda *_: ["build", "game.nes"])
    execute([SCONS, "-Q"], clean, NES_PASCAL_CACHE="false")
    for name in ("game.nes", "game.dbg", "build/game/game.nes.linked"):
        assert (game / name).read_bytes() == (clean / name).read_bytes()


def test_assets_are_packed_once_and_each_set_of_tiles_is_compressed_once(tmp_path, monkeypatch):
    kept = Store(str(tmp_path / "kept"))

    def packer_of(*seeds):
        screens = {f"s{n}": tmp_path / f"{n}.png" for n in range(len(seeds))}
        for seed, path in zip(seeds, screens.values(), strict=True):
            legal_screen(seed, 200).save(path)
        shown = "".join(f"nes.show_screen(screens.{name});" for name in screens)
        rom = Rom(f"program P; begin {shown} nes.run end.", {"screens": screens})
        inputs = rom.outputs.needs, rom.converted, rom.settings
        return lambda store=kept: steps.packer(*inputs, store)

    def refusal(packer):
        with pytest.raises(Overflow) as caught:
            packer.chr_rom(BOARDS["nrom"])
        return caught.value.diagnostics, caught.value.shortage

    board, packer, repainted = BOARDS["uxrom"], packer_of(1, 2, 3), packer_of(1, 2, 4)
    shelf, refused, expected = (
        packer().shelf(board),
        refusal(packer()),
        repainted(None).shelf(board),
    )
    compressed, compress = [], packing.compress_tiles
    monkeypatch.setattr(packing, "compress_tiles", lambda t: compressed.append(t) or compress(t))
    assert repainted().shelf(board) == expected != shelf
    assert len(compressed) == 1
    monkeypatch.delattr(packing, "arrange")
    assert (packer().shelf(board), refusal(packer())) == (shelf, refused)
