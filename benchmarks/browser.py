"""Opens the live player in headless Chromium, with the installed jsnes in place of the CDN's."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright
from projects import ROOT

from nes_pascal.live.site import JSNES_URL

JSNES = ROOT / "node_modules" / "jsnes" / "dist" / "jsnes.min.js"


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def open_player(browser: Browser, url: str, tampering: bytes = b"") -> Page:
    page = browser.new_page(viewport={"width": 1100, "height": 720})
    headers = {"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript"}
    body = JSNES.read_bytes() + tampering
    page.route(JSNES_URL, lambda route: route.fulfill(body=body, headers=headers))
    page.goto(url)
    return page
