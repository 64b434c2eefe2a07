"""Runs SCons again and again without starting Python, and can kill it part of the way through."""

import json
import os
import signal
import subprocess
import sys
import time
from importlib import import_module
from tempfile import TemporaryFile


class ForkedScons:
    def __init__(self, folder):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.server = subprocess.Popen([sys.executable, __file__], cwd=folder, text=True, **pipes)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.communicate()

    def run(self, kill_after=None):
        """Gives its status and what it printed."""
        print(json.dumps(kill_after), file=self.server.stdin, flush=True)
        return json.loads(self.server.stdout.readline())


def _serve():
    from nes_pascal.live.standby import PRELOADED

    for module in PRELOADED:
        import_module(module)
    for kill_after in map(json.loads, sys.stdin):
        with TemporaryFile("w+") as output:
            if not (child := os.fork()):
                for stream in (1, 2):
                    os.dup2(output.fileno(), stream)
                sys.argv = ["scons", "-Q"]
                import_module("SCons.Script").main()
            if kill_after:
                time.sleep(kill_after)
                os.kill(child, signal.SIGKILL)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            output.seek(0)
            print(json.dumps([status, output.read()]), flush=True)


if __name__ == "__main__":
    sys.path.pop(0)
    _serve()
