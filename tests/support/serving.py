"""The player's server in this process, given builds without a watcher or SCons."""

from functools import cache
from urllib.parse import urlsplit

from nes_pascal.build.messages import Report, encode
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.diagnostics import Failure, render
from nes_pascal.live.server import Player
from nes_pascal.testing.recorded import write_test
from support.roms import Rom


@cache
def _outputs(text, **settings):
    rom = Rom(text, {}, **settings)
    return {"linked": encode(Linked(rom.image, rom.layout)), "info": rom.outputs.info}


class Served:
    def __init__(self, root):
        self.root = root
        self.player = Player(str(root), 0, write_test)
        self.url = self.player.url

    def close(self):
        if self.player:
            self.player.stop()
        self.player = None

    def restart(self, root=None):
        """At the same address, and perhaps in another project."""
        self.close()
        self.player = Player(str(root or self.root), urlsplit(self.url).port, write_test)

    def build(self, printed="", source="test.pas", settings=None, **programs):
        """A ROM for each keyword. As when nothing is recompiled, their warnings are not printed."""
        rows, errors = [], ""
        for name, text in programs.items():
            try:
                outputs = _outputs(text, **settings or {})
            except Failure as failure:
                errors += render(failure.diagnostics, color=True)
                continue
            rows.append({"path": f"{name}.nes", "assets": []})
            for kind, data in outputs.items():
                path = self.root / f"{name}.{kind}"
                path.write_bytes(data.replace(b"test.pas", source.encode()))
                rows[-1][kind] = str(path)
        self.show(not errors, errors + printed, rows)

    def show(self, succeeded, messages, rows=()):
        self.player.show(Report(succeeded, messages, list(rows), []))
