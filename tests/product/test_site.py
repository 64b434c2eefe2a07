"""Builds the manual's site, and reads it from the disk with the network off."""

import re
import shutil
import tomllib

import browser as browsers
import pytest
from support.manual import PAGES
from support.roms import ROOT
from write_site import write_site

SETTINGS = ROOT / "zensical.toml"


def pages_in(navigation):
    if isinstance(navigation, str):
        return [navigation]
    parts = navigation.values() if isinstance(navigation, dict) else navigation
    return [page for part in parts for page in pages_in(part)]


def test_each_page_is_in_the_navigation_once():
    listed = pages_in(tomllib.loads(SETTINGS.read_text(encoding="utf-8"))["project"]["nav"])
    assert sorted(listed) == sorted(PAGES.keys() - {"README.md"}), f"see {SETTINGS.name}"


def test_the_site_is_whole_and_its_search_needs_no_network(tmp_path):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    shutil.copy(SETTINGS, tmp_path)
    front = write_site(tmp_path)
    for name in PAGES.keys() - {"README.md"}:  # the build checks only the links to pages
        html = (front.parent / name).with_suffix(".html").read_text(encoding="utf-8")
        for target in re.findall(r'<\w[^>]* (?:href|src)="(?!https://)([^"#]+)', html):
            assert (front.parent / target).exists(), f"{name}: {target}"
        assert not re.search(r'<(?!a )\w[^>]* (href|src)="https://', html), name

    with browsers.chromium() as browser:
        page = browser.new_context(offline=True).new_page()
        page.goto(front.as_uri())
        page.locator(".md-search__button").click()
        page.keyboard.type("parallax")
        page.locator("a[href*='worlds.html?h=parallax']").first.click()
        page.wait_for_url(re.compile("worlds.html"))


def test_a_broken_link_stops_the_build(tmp_path, capfd):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/index.md").write_text("# Home\n\n[Page](gone.md), [heading](#gone)\n")
    (tmp_path / SETTINGS.name).write_text('[project]\nsite_name = "Broken"\n')
    with pytest.raises(SystemExit):
        write_site(tmp_path)
    assert set(re.findall(r"(\w+) does not exist", capfd.readouterr().err)) == {"page", "anchor"}
