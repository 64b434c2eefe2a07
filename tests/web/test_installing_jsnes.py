"""The emulator is installed once, from a registry that these tests serve themselves."""

import json
import shutil

import pytest
from support.registry import ARCHIVE, PACKAGE, SCRIPT, archive, npm_registry
from support.roms import ROOT

from nes_pascal.diagnostics import Failure, render
from nes_pascal.live.site import page_files
from nes_pascal.web import jsnes, npm

NPM = shutil.which("npm")


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """The user's own, on a machine with neither Node.js nor a copy of jsnes."""
    with npm_registry() as host:
        (tmp_path / "npmrc").write_bytes(f'\ufeff; ours\r\nregistry = "{host.url}"\r\n'.encode())
        for name in ("npm_config_registry", "NPM_CONFIG_REGISTRY", "npm_config_userconfig"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("NPM_CONFIG_USERCONFIG", str(tmp_path / "npmrc"))
        monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
        monkeypatch.setattr(npm, "DEFAULT_REGISTRY", f"{host.url}default/")
        monkeypatch.setattr(shutil, "which", lambda _: None)
        monkeypatch.setattr(jsnes, "__file__", str(tmp_path / "site-packages/jsnes.py"))
        monkeypatch.setattr(jsnes, "_cache", lambda: tmp_path / "kept")
        yield host


def refusal(project):
    with pytest.raises(Failure) as caught:
        jsnes.emulator(project)
    text = render(caught.value.diagnostics)
    assert "E6044" in text
    return text


def test_the_tests_use_the_pinned_version():
    package = json.loads((ROOT / "package.json").read_text())
    assert package["devDependencies"]["jsnes"] == jsnes.VERSION


def test_it_is_downloaded_once_for_the_player_and_for_exports(registry, tmp_path):
    assert page_files(tmp_path)["jsnes.min.js"][1] == SCRIPT
    assert b"Apache License" in jsnes.emulator(tmp_path / "another").licence
    assert registry.asked == [ARCHIVE]
    (tmp_path / "kept/dist/jsnes.min.js").write_bytes(SCRIPT[:999])
    assert jsnes.emulator(tmp_path).script == jsnes.emulator(tmp_path).script == SCRIPT
    assert registry.asked == [ARCHIVE] * 2


def test_the_registry_is_chosen_as_npm_chooses_it(registry, tmp_path, monkeypatch):
    (tmp_path / ".npmrc").write_text("@team:registry=none\nregistry=${MIRROR}project # ours\n")
    monkeypatch.setenv("MIRROR", registry.url)
    assert "Not Found" in refusal(tmp_path)
    monkeypatch.setenv("npm_config_registry", f"{registry.url}variable/")
    refusal(tmp_path)
    assert registry.asked == [f"project/{ARCHIVE}", f"variable/{ARCHIVE}"]
    monkeypatch.setenv("npm_config_registry", registry.url.replace("//", "//me:secret@"))
    assert "secret" not in refusal(tmp_path)


@pytest.mark.parametrize(
    "sent", [archive(SCRIPT + b";"), archive()[:5000], b"<p>Log in first"], ids=len
)
def test_nothing_but_the_genuine_package_is_kept(registry, tmp_path, sent):
    registry.files[ARCHIVE] = sent
    assert "not the genuine package" in refusal(tmp_path)
    assert not (tmp_path / "kept").exists()


def test_the_advice_for_a_machine_with_no_network_works(registry, tmp_path):
    registry.stop()
    assert f"`npm install jsnes@{jsnes.VERSION}`" in refusal(tmp_path)
    shutil.copytree(PACKAGE, tmp_path / "node_modules/jsnes")
    assert jsnes.emulator(tmp_path).script == SCRIPT


def test_a_cache_that_cannot_be_written_does_not_stop_it(registry, tmp_path, capsys):
    (tmp_path / "kept").touch()
    assert jsnes.emulator(tmp_path).script == SCRIPT
    assert "cannot keep it" in capsys.readouterr().err


def test_npm_does_the_download_where_it_is_installed(registry, tmp_path, monkeypatch, exhaustive):
    monkeypatch.setattr(shutil, "which", lambda _: NPM)
    monkeypatch.setenv("npm_config_registry", registry.url)
    if exhaustive:
        listing = registry.files.pop("jsnes")
        assert "npm could not download it (npm" in refusal(tmp_path)
        registry.files["jsnes"] = listing
    assert jsnes.emulator(tmp_path).script == SCRIPT
    assert set(registry.asked) == {"jsnes", ARCHIVE}
    assert not list(tmp_path.glob("*.tgz"))
