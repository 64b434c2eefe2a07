"""The files under `editors/`: Neovim's in Neovim itself, and the VS Code extension's package."""

import json
import os
import re
import sysconfig
import tomllib
import zipfile

from support.projects import NES_PASCAL, execute
from support.roms import ROOT

EDITORS = ROOT / "editors"


def test_editing_in_neovim(tmp_path):
    (folder := tmp_path / "mes jeux vidéo").mkdir()
    lines = ["program P; var Été: byte;", "begin", "{ 🦊é } Été:=Oops;", "nes.run", "end.", ""]
    (path := folder / "le jeu.pas").write_bytes("\r\n".join(lines).encode())
    script = f"lua dofile([[{ROOT / 'tests/support/neovim.lua'}]])"
    command = [
        "nvim",
        "--headless",
        "-n",
        "-i",
        "NONE",
        "-u",
        EDITORS / "neovim.lua",
        path,
        "-c",
        script,
    ]
    search = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    homes = {f"XDG_{name}_HOME": str(tmp_path) for name in ("CACHE", "CONFIG", "DATA", "STATE")}
    execute(command, folder, timeout=300, PATH=search, **homes)
    seen = json.loads((folder / "seen.json").read_text(encoding="utf-8"))
    assert seen["finished"], seen["failure"]
    assert seen["underlined"] == "Oops" and "wait_frame" in seen["offers"]
    lines = [
        "program P; var Summer: byte;",
        "begin",
        "    { 🦊é } Summer := 1;",
        "    nes.run",
        "end.",
        "",
    ]
    assert path.read_bytes().decode() == "\r\n".join(lines)


def test_helix_is_given_a_command_that_exists(tmp_path):
    settings = tomllib.loads((EDITORS / "helix.toml").read_text())
    server = settings["language-server"][settings["language"][0]["language-servers"][0]]
    assert server["command"] == "nes-pascal"
    assert "language server" in execute([*NES_PASCAL, *server["args"], "--help"], tmp_path).out


def test_the_vs_code_extension_packages_and_starts(tmp_path):
    source, package = EDITORS / "vscode", tmp_path / "nes-pascal.vsix"
    execute(["npm", "run", "package", "--", "--out", package], source)
    with zipfile.ZipFile(package) as archive:
        archive.extractall(tmp_path)
    lines = ["task Fly; { begin }", "asm", "  lda #$10 ; it's", "end;", "nes.run; S := 'if'"]
    command = [
        "node",
        ROOT / "tests/support/vscode.cjs",
        tmp_path / "extension",
        source / "node_modules",
    ]
    seen = json.loads(execute([*command, *lines], tmp_path).out)
    assert seen["client"].startswith(str(tmp_path))
    assert seen["server"] == {"command": "nes-pascal", "args": ["lsp"]}
    tasks = {each["name"]: each["args"] for each in seen["tasks"]}
    assert tasks == {"build": ["build"], "play": ["watch", "--play"], "test": ["test"]}
    scopes = {text: scope.partition(".")[0] for text, scope in seen["scopes"].items()}
    expected = {"Fly": "entity", "begin": "comment", "lda": "support", "; it's": "comment"}
    expected |= {"$10": "constant", "end": "keyword", "run": "support", "'if'": "string"}
    assert scopes.items() >= expected.items()

    (tmp_path / "a b.pas").write_text("program P; begin Oops; nes.run end.")
    (matcher,) = json.loads((source / "package.json").read_text())["contributes"]["problemMatchers"]
    printed = execute([*NES_PASCAL, "check", "a b.pas"], tmp_path, status=1).err
    found = re.match(matcher["pattern"]["regexp"], printed, re.MULTILINE)
    assert found.groups()[:5] == ("a b.pas", "1", "18", "error", "E3013")
