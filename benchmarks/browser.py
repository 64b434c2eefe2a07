"""Opens the live player in headless Chromium, with the installed jsnes in place of the CDN's."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright
from projects import ROOT

from nes_pascal.live.site import JSNES_URL

JSNES = ROOT / "node_modules" / "jsnes" / "dist" / "jsnes.min.js"
DESKTOP: ViewportSize = {"width": 1100, "height": 720}


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def stand_in_for_the_cdn(page: Page, tampering: bytes = b"") -> None:
    headers = {"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript"}
    body = JSNES.read_bytes() + tampering
    page.route(JSNES_URL, lambda route: route.fulfill(body=body, headers=headers))


def new_tab(browser: Browser) -> Page:
    page = browser.new_page(viewport=DESKTOP)
    stand_in_for_the_cdn(page)
    return page


def open_player(browser: Browser, url: str) -> Page:
    page = new_tab(browser)
    page.goto(url)
    return page
