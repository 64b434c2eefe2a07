"""The frames that pass between a new ROM being written and the live player showing it."""

import re
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import chromium, open_player
from projects import new_project
from watch_times import REPEATS, THINKING_SECONDS, edit_source, time_edit, watching

FRAME_SECONDS = 1 / 60
TARGET = 5

if __name__ == "__main__":
    with TemporaryDirectory() as scratch, chromium() as browser:
        project, frames = new_project(Path(scratch, "game")), []
        with watching(project, "--play", "--no-browser", "--port", "0"):
            (url,) = re.findall(r"http\S+", Path(scratch, "watch.log").read_text())
            page = open_player(browser, url)
            for number in range(REPEATS):
                time.sleep(THINKING_SECONDS)
                time_edit(project, edit_source, number)
                time.sleep(THINKING_SECONDS)
                assert page.inner_text("#status").startswith("Reloaded")
                shown = int(page.get_attribute("#screen", "data-shown-at") or 0) / 1000
                frames.append((shown - (project / "game.nes").stat().st_mtime) / FRAME_SECONDS)
    median = statistics.median(frames)
    print(f"new ROM to new picture: {median:.1f} frames (target {TARGET}; worst {max(frames):.1f})")
