"""The live player, in a real browser."""

import http.client
import json
import re
import shutil
import socket
import sys

import browser as browsers
import pytest
from playwright.sync_api import expect
from support.projects import NES_PASCAL, Project, Watch, execute, source
from support.roms import ROOT

from nes_pascal.live.site import JSNES_VERSION

PLAY = ("--play", "--no-browser", "--port")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with browsers.chromium() as opened:
        yield opened


@pytest.fixture
def visit(browser):
    def open_(watch, **options):
        return browsers.open_player(browser, address(watch), **options)

    yield open_
    for context in browser.contexts:
        context.close()


@pytest.fixture
def starter(tmp_path):
    execute([*NES_PASCAL, "new", "game"], tmp_path)
    project = Project.__new__(Project)
    project.root = tmp_path / "game"
    return project


def address(watch):
    return re.search(r"http\S+", watch.opening)[0]


def cell(page, name):
    return page.locator(f"#variables tr:has(td:first-child:text-is('{name}')) td:last-child")


def step(page, frames, key=None):
    if key:
        page.keyboard.down(key)
    for _ in range(frames):
        page.keyboard.press("n")
    if key:
        page.keyboard.up(key)
    return int(cell(page, "X").inner_text())


def edit(project, *changes):
    text = (project / "src/game.pas").read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    project.write("src/game.pas", text)


def address_of_x(project):
    return re.search(r":(\w+):X\n", (project / "game.mlb").read_text())[1]


def test_an_edit_keeps_the_player_in_place(starter, visit, tmp_path):
    with Watch(starter, *PLAY, "0") as watch:
        page = visit(watch)
        expect(cell(page, "X")).to_have_text("128")
        step(page, 6)
        assert step(page, 30, "ArrowRight") == step(page, 2) == 158
        before = address_of_x(starter)
        loop = "begin for Hot := 1 to 9 do inc(Hits, Hot);"
        edit(
            starter,
            ("Speed = 1", "Speed = 3"),
            ("var\n", "var\n    Hot, Hits: byte;\n"),
            ("Update;\nbegin", f"Update;\n{loop}"),
        )
        expect(page.locator("#status")).to_have_text("Reloaded where you were.")
        assert address_of_x(starter) != before
        assert (step(page, 1), step(page, 5, "ArrowRight")) == (158, 173)
        page.screenshot(path=tmp_path / "reloaded.png")

        page.check("#restart")
        edit(starter, ("Speed = 3", "Speed = 2"))
        expect(page.locator("#status")).to_contain_text("Restarted, because “Always restart” is on")
        page.click("#pause")
        expect(cell(page, "X")).to_have_text("128")


def test_an_error_covers_the_running_game_as_text(starter, visit, tmp_path):
    with Watch(starter, *PLAY, "0") as watch:
        page = visit(watch)
        expect(cell(page, "X")).to_have_text("128")
        markup = "X := '<script>document.title = 1</script><b id=\"bold\">'"
        edit(starter, ("X := 128", markup))
        expect(page.locator("#errors")).to_contain_text(markup)
        assert page.locator("#bold").count() == 0 and page.title() != "1"
        page.keyboard.down("ArrowRight")
        expect(cell(page, "X")).not_to_have_text("128")
        page.screenshot(path=tmp_path / "error.png")
        edit(starter, (markup, "X := 128"))
        expect(page.locator("#errors")).to_be_hidden()


TONE = """program P; var Value: byte;
Status: byte absolute $4015; Pulse: array[0..3] of byte absolute $4000;
procedure Update; begin if nes.controller_down(2, nes.button_left) then Value := 77 end;
begin Value := 2; Status := 1; Pulse[0] := $BF; Pulse[2] := 200; Pulse[3] := 0;
nes.on_update(Update); nes.run end."""
LISTEN = """() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        const samples = this.buffer.getChannelData(0);
        if (Math.max(...samples) - Math.min(...samples) > 0.05) document.body.id = "heard";
        start.call(this, when);
    };
    navigator.getGamepads = () => [{ axes: [], buttons: [] }, null, { axes: [-1, 0], buttons: [] }];
}"""


def test_the_picker_sound_gamepads_reset_and_reconnecting(project, visit):
    project.declare(a=1, b=2)
    project.write("b.pas", TONE)
    with Watch(project, *PLAY, "0") as watch:
        page, port = visit(watch), address(watch).split(":")[2].strip("/")
        expect(cell(page, "Value")).to_have_text("1")
        page.select_option("#rom", "b.nes")
        expect(cell(page, "Value")).to_have_text("2")
        page.evaluate(LISTEN)
        page.click("#screen")
        expect(cell(page, "Value")).to_have_text("77")
        expect(page.locator("#heard")).to_have_count(1)
        page.evaluate("() => { navigator.getGamepads = () => [] }")
    expect(page.locator("#connection")).to_contain_text("Waiting")
    project.write("b.pas", TONE.replace("200", "100"))
    with Watch(project, *PLAY, port):
        expect(page.locator("#status")).to_have_text("Reloaded where you were.")
        expect(cell(page, "Value")).to_have_text("77")
        page.click("#reset")
        expect(cell(page, "Value")).to_have_text("2")


def test_jsnes_is_local_if_it_can_be_and_is_checked_if_not(project, visit):
    assert (
        json.loads((ROOT / "package.json").read_text())["devDependencies"]["jsnes"] == JSNES_VERSION
    )
    with Watch(project, *PLAY[1:], "0", command="run") as run:
        expect(visit(run, tampering=b"\n").locator("#errors")).to_contain_text(
            "npm install jsnes@3"
        )
    shutil.copytree(ROOT / "node_modules/jsnes", project / "node_modules/jsnes")
    with Watch(project, *PLAY[1:], "0", command="run") as run:
        expect(cell(visit(run, tampering=b"\n"), "Value")).to_have_text("1")


def test_what_the_server_refuses(project):
    def get(path, **headers):
        connection = http.client.HTTPConnection(host)
        connection.request("GET", path, headers=headers)
        return connection.getresponse()

    with Watch(project, *PLAY, "0") as watch:
        host = address(watch).split("/")[2]
        assert get("/roms/a.nes").read() == (project / "a.nes").read_bytes()
        assert (
            get("/", Origin=f"http://{host}").status == get("/", Host="localhost:1").status == 200
        )
        for path in (
            "/a.pas",
            "/roms/a.pas",
            "/roms/../a.pas",
            "/%2e%2e/server.py",
            f"/{project / 'a.pas'}",
        ):
            assert get(path).status == 404
        for path in ("/", "/events", "/roms/a.nes"):
            for name in ("example.org", "localhost.example.org", "localhost:1@example.org", ""):
                assert get(path, Host=name).status in (400, 403)
            for origin in ("http://example.org", "null", "http://127.0.0.1:1"):
                assert get(path, Origin=origin).status == 403


def test_a_busy_port(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        message = project.command("watch", *PLAY, port, status=1).err
    assert f"E6040: cannot serve the player on port {port}: Address already in use" in message


def test_running_an_emulator(project):
    project.declare(a=1, b=2)
    project.write("my emulator.py", "import sys; print('emulating', sys.argv[1:])")
    command = f'"{sys.executable}" "my emulator.py"'
    assert (
        f"emulating {[str(project / 'b.nes')]}"
        in project.command("run", "b", "--emulator", command).out
    )
    project.append("nes-pascal.toml", f"[run]\nemulator = '{command}'")
    assert f"emulating {[str(project / 'a.nes')]}" in project.command("run").out
    assert "E6041" in project.command("run", status=1, NES_PASCAL_EMULATOR="no-such-emulator").err
    project.write("a.pas", source("Oops"))
    assert "emulating" not in project.command("run", "a", status=1).out
