"""An install from a wheel or from a Git URL has all that each template needs."""

import site
import sys
import venv
import zipfile

import pytest
from support.projects import execute
from support.registry import npm_registry
from support.roms import ROOT

from nes_pascal.cli.templates import TEMPLATES


def install(origin, folder):
    """Gives its `python`. It borrows the dependencies, so that it needs no network."""
    venv.create(folder / "env")
    python = folder / "env" / "bin" / "python"
    (packages,) = (folder / "env").glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    source = f"git+{ROOT.as_uri()}"  # and so its last commit
    if origin == "wheel":
        execute([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], ROOT)
        (source,) = folder.glob("*.whl")
    flags = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    execute([sys.executable, "-m", "pip", "--python", python, "install", *flags, source], folder)
    return python


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_each_template_builds_and_passes_its_tests(origin, tmp_path, monkeypatch, exhaustive):
    if origin == "git" and not exhaustive:
        pytest.skip("it is long")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    python = install(origin, tmp_path)
    command, first = python.with_name("nes-pascal"), tmp_path / next(iter(TEMPLATES))
    where = "from nes_pascal.runtime.files import DATA; print(DATA.name)"
    assert execute([python, "-c", where], tmp_path).out.strip() == "_data"  # and not this clone
    for name in TEMPLATES:
        execute([command, "new", name, "--template", name], tmp_path)
        built = execute([python, "-m", "SCons", "-Q"], tmp_path / name)
        assert built.err == ""
        assert " passed" in execute([command, "test"], tmp_path / name).out
    assert " passed" in execute([python, "-m", "pytest"], first).out
    for words in (["explain", "E3005"], ["report", "--format", "html"]):
        execute([command, *words], first)

    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    with npm_registry() as registry:
        monkeypatch.setenv("npm_config_registry", registry.url)
        assert "installing the emulator" in execute([command, "export"], first).err
    for name in TEMPLATES if exhaustive else ():  # now with no registry
        assert execute([command, "export", "--save-id", name], tmp_path / name).err == ""
    licences = zipfile.ZipFile(first / "dist/game.zip").read("LICENSES.txt")
    assert b"Apache License" in licences and (ROOT / "LICENSE").read_bytes() in licences
