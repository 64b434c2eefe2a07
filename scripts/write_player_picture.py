"""Plays the platformer template in the live player, and writes the picture of it in the manual."""

import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

PICTURE = Path(__file__).resolve().parents[1] / "docs/player.png"
COMMAND = [sys.executable, "-m", "nes_pascal.cli"]
MOVES = ((130, ()), (100, ("ArrowRight",)), (13, ("ArrowRight", "x")))


def play(page: Page) -> None:
    page.wait_for_selector("[data-name]")
    for key in "nr":
        page.keyboard.press(key)
    for frames, keys in MOVES:
        for key in keys:
            page.keyboard.down(key)
        page.evaluate("frames => { while (frames--) step.click() }", frames)
        for key in keys:
            page.keyboard.up(key)


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        subprocess.run([*COMMAND, "new", ".", "--template", "platformer"], cwd=folder, check=True)
        serving = [*COMMAND, "run", "--no-browser", "--port", "0"]
        with subprocess.Popen(serving, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                found = (re.search(r"http\S+", line) for line in server.stdout or ())
                page = browser.new_page(viewport={"width": 1200, "height": 720})
                page.goto(next(filter(None, found))[0])
                play(page)
                page.click('[data-name="Hero.SpeedY"]')
                page.wait_for_function("() => !document.getAnimations().length")
                Image.open(BytesIO(page.screenshot())).save(PICTURE, optimize=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
