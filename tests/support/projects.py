"""Projects on disk, built by the real `scons` and the real command."""

import os
import queue
import shutil
import subprocess
import sys
import sysconfig
import threading

from support.roms import Machine, art

SCONS = shutil.which("scons", path=sysconfig.get_path("scripts"))
NES_PASCAL = [sys.executable, "-m", "nes_pascal.cli"]
SCONSTRUCT = "import nes_pascal\nEnvironment(tools=[nes_pascal.generate]).NesProject()\n"


def source(value, statement=""):
    return f"program P;\nvar Value: byte;\nbegin\nValue := {value};\n{statement}\nnes.run;\nend.\n"


class Outcome:
    def __init__(self, done):
        self.status, self.out, self.err = done.returncode, done.stdout, done.stderr
        assert "Traceback" not in self.out + self.err

    def step(self, name):
        lines = (line.partition(" ") for line in self.out.splitlines())
        return sorted(path for step, _, path in lines if step == name)


def execute(command, folder, status=0, timeout=None, **variables):
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return Outcome(done)


class Project:
    def __init__(self, root):
        self.root = root
        self.write("SConstruct", SCONSTRUCT)
        self.declare(a=1)

    def __truediv__(self, name):
        return self.root / name

    def write(self, name, contents):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def declare(self, extra="", **values):
        """A ROM for each keyword. They share one CHR file."""
        tables = [f'[rom.{name}]\nsource = "{name}.pas"\n' for name in values]
        self.write("nes-pascal.toml", '[defaults]\nchr = "tiles.chr"\n' + "".join(tables) + extra)
        self.write("tiles.chr", art("tiles.chr"))
        for name, value in values.items():
            self.write(f"{name}.pas", source(value))

    def append(self, name, text):
        self.write(name, (self / name).read_text(encoding="utf-8") + text)

    def scons(self, *arguments, **keywords):
        return execute([SCONS, "-Q", *arguments], self.root, **keywords)

    def command(self, *arguments, folder=".", **keywords):
        return execute([*NES_PASCAL, *arguments], self.root / folder, **keywords)

    def value(self, rom="a"):
        return Machine(self / f"{rom}.nes").run(8)["Value"]


class Watch:
    def __init__(self, project, *arguments, command="watch"):
        self.ready = "watching" if command == "watch" else "playing at"
        self.process = subprocess.Popen(
            [*NES_PASCAL, command, *arguments],
            cwd=project.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.lines = queue.Queue()
        threading.Thread(target=lambda: list(map(self.lines.put, self.process.stdout))).start()

    def __enter__(self):
        self.opening = self.until(self.ready)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)

    def until(self, text):
        """What is printed up to the next line that holds the text."""
        seen = ""
        try:
            while text not in (line := self.lines.get(timeout=40)):
                seen += line
        except queue.Empty:
            self.process.kill()
            raise AssertionError(f"no {text!r} after:\n{seen}") from None
        assert "Traceback" not in seen
        return seen + line

    def until_quiet(self, seconds=2.5):
        seen = ""
        try:
            while True:
                seen += self.lines.get(timeout=seconds)
        except queue.Empty:
            return seen
