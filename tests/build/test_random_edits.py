"""After edits, killed builds and damage, SCons gives the bytes and warnings of a clean build."""

import random

from support.edits import EditedGame
from support.forked_scons import ForkedScons
from support.roms import Rom

from nes_pascal.build import steps
from nes_pascal.diagnostics import Failure

EDITS = 10


def damage(folders, choose):
    files = sorted(each for folder in folders for each in folder.rglob("*") if each.is_file())
    for path in choose.sample(files, min(len(files), 12)):
        data = path.read_bytes()
        cut = choose.randint(0, len(data))
        path.write_bytes(data[:cut] + choose.choice([b"", b"?" + data[cut + 1 :]]))


def test_random_edits(edit_seed, project, tmp_path):
    game, choose, built = EditedGame(edit_seed), random.Random(edit_seed), 0
    with ForkedScons(project.root) as scons:
        while built < EDITS:
            game.edit()
            files = game.sources()
            for name, text in {**files, "nes-pascal.toml": game.manifest(project.root)}.items():
                project.write(name, text)
            if choose.random() < 0.15:
                scons.run(kill_after=choose.uniform(0.02, 0.3))
            if choose.random() < 0.15:
                damage([tmp_path / "cache", project / "build"], choose)
            status, printed = scons.run()
            assert "Traceback" not in printed, printed
            try:
                clean = Rom(
                    files["test.pas"], game.assets(project.root), files, **game.now["settings"]
                )
            except Failure as failure:
                assert status and all(each.code in printed for each in failure.diagnostics), printed
                game.undo()
                continue
            assert not status, printed
            assert (project / "test.nes").read_bytes() == clean.image
            warnings = steps.warnings_in((project / "build/test/test.info").read_bytes())
            assert warnings == steps.warnings_in(clean.outputs.info)
            if "compile test.pas" in printed:
                assert all(each.message in printed for each in warnings)
            built += 1
