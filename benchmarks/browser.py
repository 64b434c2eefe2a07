"""Opens the live player in headless Chromium."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

DESKTOP: ViewportSize = {"width": 1100, "height": 720}


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def new_tab(browser: Browser) -> Page:
    return browser.new_page(viewport=DESKTOP)


def open_player(browser: Browser, url: str) -> Page:
    page = new_tab(browser)
    page.goto(url)
    return page
