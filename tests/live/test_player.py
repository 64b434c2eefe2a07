"""The live player, in a real browser."""

import re
from contextlib import closing

import browser as browsers
import pytest
from playwright.sync_api import expect
from support.projects import NES_PASCAL, Project, Watch, execute, source
from support.serving import Served

ANY_PORT = ("--no-browser", "--port", "0")
RELOADED = "Reloaded where you were."
BROKEN = source("Oops")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def only_tab():
    with browsers.chromium() as browser:
        yield browsers.new_tab(browser)


@pytest.fixture
def tab(only_tab):
    only_tab.set_viewport_size(browsers.DESKTOP)
    faults = []
    only_tab.on("pageerror", note := lambda error: faults.append(error))
    yield only_tab
    only_tab.remove_listener("pageerror", note)
    assert not faults


@pytest.fixture
def page(tab):
    tab.goto("about:blank")
    return tab


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with closing(Served(tmp_path_factory.mktemp("served"))) as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    with closing(Served(tmp_path)) as server:
        yield server


def game(speed=1, start=10, declarations=""):
    """Right adds to X. The frames are counted, and the screen is blue."""
    return f"""program P; var X: byte; Frames: word; {declarations}
procedure Update; begin inc(Frames);
if nes.controller_down(1, nes.button_right) then inc(X, {speed}) end;
begin X := {start}; nes.set_background_color($21); nes.on_update(Update); nes.run end."""


@pytest.fixture
def paused(tab, served):
    """`game()` just after a reset. The page stays open, as a load costs more than most tests."""
    served.build(game=game())
    if not tab.url.startswith(served.url):
        tab.goto(served.url)
    wait_for_build(tab, served)
    tab.evaluate("() => { restart.checked = false; sound.checked = true; localStorage.clear() }")
    for key in "nr":
        tab.keyboard.press(key)
    return tab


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


def wait_for_build(page, server):
    expect(page.locator("#build")).to_contain_text(f"Build {server.player.build.number} ")


def middle_pixel(page):
    return page.locator("#screen").evaluate(
        "canvas => [...canvas.getContext('2d').getImageData(128, 120, 1, 1).data]"
    )


def test_an_edit_keeps_the_player_in_place(starter, page):
    with Watch(starter, "--play", *ANY_PORT) as watch:
        page.goto(address(watch))
        expect(cell(page, "X")).to_have_text("128")
        step(page, 6)
        assert step(page, 10, "ArrowRight") == step(page, 2) == 138
        before = address_of_x(starter)
        loop = "begin for Hot := 1 to 9 do inc(Hits, Hot);"
        edit(
            starter,
            ("Speed = 1", "Speed = 3"),
            ("var\n", "var\n    Hot, Hits: byte;\n"),
            ("Update;\nbegin", f"Update;\n{loop}"),
        )
        expect(page.locator("#status")).to_have_text(RELOADED)
        assert address_of_x(starter) != before
        assert (step(page, 1), step(page, 5, "ArrowRight")) == (138, 153)
        edit(starter, ("X := 128", "X := Oops"))
        expect(page.locator("#errors mark")).to_have_text("Oops")


SONG = """MACHINE 1
INST2A03 0 -1 -1 -1 -1 -1 "Plain"
TRACK 1 6 150 "title"
ORDER 00 : 00 00 00 00 00
PATTERN 00
ROW 00 : C-4 00 F ... : ... .. . ... : ... .. . ... : ... .. . ... : ... .. . ...
"""


def test_warnings_of_code_and_assets_outlast_the_build_that_printed_them(project, page):
    project.declare('music.theme = "theme.txt"', a=1)
    project.write("theme.txt", SONG)
    project.write("a.pas", source(1, "nes.play_music(music.theme);").replace("Value:", "V, Value:"))
    codes = ("W1003", "W1013")
    printed = project.scons().err
    with Watch(project, *ANY_PORT, command="run") as run:
        page.goto(address(run))
        for code in codes:
            assert code in printed and code not in run.opening
            expect(page.locator("#warnings")).to_contain_text(code)


def test_an_error_covers_the_running_game_as_text(paused, served):
    markup = "'<script>document.title = 1</script><b id=\"bold\">'"
    served.build(game=game(start=markup))
    expect(paused.locator("#errors")).to_contain_text(f"X := {markup}")
    assert paused.locator("#bold").count() == 0 and paused.title() != "1"
    assert step(paused, 2, "ArrowRight") == 12
    served.build(game=game())
    expect(paused.locator("#errors")).to_be_hidden()


def test_a_failed_build_is_not_called_a_reload(paused, served):
    status, build = paused.locator("#status"), paused.locator("#build")
    served.build(game=game(speed=2))
    expect(status).to_have_text(RELOADED)
    served.build(game=BROKEN)
    expect(status).to_be_empty()
    expect(build).to_have_text(re.compile(r"failed at .*\. This is the last good ROM\."))
    served.build(game=game(speed=3), other=BROKEN)
    expect(build).to_have_text(re.compile(r"failed at .*\. This ROM is up to date\."))
    expect(status).to_have_text(RELOADED)


def test_each_build_shows_that_it_has_arrived(paused, served):
    shown = [paused.inner_text("section")]
    for speed in (2, 3, 3):
        served.build(game=game(speed))
        expect(paused.locator("section")).not_to_have_text(shown[-1], use_inner_text=True)
        shown.append(paused.inner_text("section"))
    assert all(RELOADED in text for text in shown[1:])
    assert ["did not change" in text for text in shown[1:]] == [False, False, True]


def test_warnings_are_those_of_the_chosen_rom_until_they_are_mended(paused, served):
    warnings, count = paused.locator("#warnings"), paused.locator("#warning-count")
    unused = game(declarations="Spare: byte; {<b id='bold'>}")
    served.build(a=unused, b=game())
    expect(warnings).to_contain_text("<b id='bold'>")
    expect(warnings.locator("mark")).to_have_text("Spare")
    assert paused.locator("#bold").count() == 0 and paused.locator("#errors").is_hidden()

    again = re.search(r"test\.pas:\S+ warning W1003:", warnings.inner_text())[0]
    passing = "a.mlb:1:1: warning W1017: it is yours\n  rename it\n"
    served.build(a=unused, b=game(), printed=f"{again} again\n{passing}link a.nes\n")
    expect(count).to_have_text("2 warnings")
    assert paused.text_content("#warning-text").endswith(passing)

    served.build(a=unused, b=game())
    expect(count).to_have_text("1 warning")
    paused.select_option("#rom", "b.nes")
    expect(warnings).to_be_hidden()
    paused.select_option("#rom", "a.nes")
    expect(warnings).to_be_visible()
    served.build(a=game(), b=game())
    expect(warnings).to_be_hidden()


def test_the_place_of_an_error_is_marked_however_its_line_wraps(paused, served):
    paused.set_viewport_size({"width": 360, "height": 700})
    served.build(game=source("{ 🐛 蛍\t" + "a long comment " * 5 + "} Oops + 1"))
    mark = paused.locator("#errors mark")
    expect(mark).to_have_text("Oops")
    box, first_row = mark.bounding_box(), paused.locator("#errors .gutter").bounding_box()
    assert box["y"] > first_row["y"] + box["height"] and box["x"] + box["width"] < 360
    assert "^" not in paused.inner_text("#errors")

    served.show(False, "    3 | X := 1\n      |       ^\n    env.Oops(1)\n    ~~~~^^^^\n")
    expect(mark).to_have_count(2)
    assert mark.all_text_contents() == [" ", "env.Oops"]


def test_a_clicked_control_takes_no_keys_but_one_reached_with_tab_does(paused, served):
    served.build(game=game(), bats=game(start=50), race=game(start=60))
    expect(paused.locator("option")).to_have_count(3)
    controls = "() => [pause.textContent, restart.checked, sound.checked, rom.value]"
    for control in ("#reset", "#step", "#pause", "#restart", "#sound"):
        paused.click(control)
        step(paused, 2, "ArrowRight")
        before = paused.evaluate(controls), paused.inner_text("#variables")
        paused.keyboard.press("Space")
        assert (paused.evaluate(controls), paused.inner_text("#variables")) == before

    paused.dispatch_event("#rom", "pointerdown")  # a click would open a menu outside the page
    paused.focus("#rom")
    paused.keyboard.press("b")
    assert paused.input_value("#rom") == "game.nes"
    paused.keyboard.press("Tab")
    paused.focus("#rom")
    paused.keyboard.press("r")
    assert paused.input_value("#rom") == "game.nes"
    paused.keyboard.press("Tab")
    paused.keyboard.press("Space")
    assert paused.inner_text("#pause") == "Pause"


def test_only_step_repeats_while_its_key_is_held(paused):
    def frames_after(key):
        paused.keyboard.down(key)
        return int(cell(paused, "Frames").inner_text())

    at_reset = frames_after("r")
    assert [frames_after(key) - at_reset for key in "nnr"] == [1, 2, 2]
    for _ in range(2):
        paused.keyboard.down("p")
        assert paused.inner_text("#pause") == "Pause"
    for key in "npr":
        paused.keyboard.up(key)


def test_a_game_that_starts_while_paused_shows_its_picture(paused, served):
    step(paused, 3, "ArrowRight")
    blue = middle_pixel(paused)
    assert len(set(blue[:3])) > 1
    paused.click("#reset")
    assert (middle_pixel(paused), cell(paused, "X").inner_text()) == (blue, "10")

    step(paused, 3, "ArrowRight")
    paused.check("#restart")
    served.build(game=game(speed=2), plain=source(7, "nes.set_background_color($21);"))
    expect(paused.locator("#status")).to_have_text("Restarted, because “Always restart” is on.")
    assert (middle_pixel(paused), cell(paused, "X").inner_text()) == (blue, "10")

    paused.select_option("#rom", "plain.nes")
    expect(cell(paused, "Value")).to_have_text("7")
    assert (middle_pixel(paused), paused.inner_text("#pause")) == (blue, "Play")


def test_a_key_released_while_paused_does_not_act(paused, served):
    paused.keyboard.press("ArrowRight")
    assert step(paused, 2) == 10

    assert step(paused, 3, "ArrowRight") == 13  # the emulator last saw it down
    paused.keyboard.press("ArrowRight")
    served.build(game=game(speed=2))
    expect(paused.locator("#status")).to_have_text(RELOADED)
    assert step(paused, 2) == 13

    frames = cell(paused, "Frames").inner_text()
    paused.keyboard.press("ArrowRight")
    paused.keyboard.press("p")
    expect(cell(paused, "Frames")).not_to_have_text(frames)
    assert step(paused, 2) == 13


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


def test_the_picker_sound_and_gamepads(paused, served):
    served.build(a=source(1), b=TONE)
    expect(cell(paused, "Value")).to_have_text("1")
    paused.select_option("#rom", "b.nes")
    expect(cell(paused, "Value")).to_have_text("2")
    paused.evaluate(LISTEN)
    paused.click("#pause")
    expect(cell(paused, "Value")).to_have_text("77")
    expect(paused.locator("#heard")).to_have_count(1)
    paused.evaluate("delete navigator.getGamepads")


def test_play_is_carried_only_into_the_same_program_of_the_same_project(page, own_server, tmp_path):
    status = page.locator("#status")
    own_server.build(game=game())
    page.goto(own_server.url)
    expect(cell(page, "X")).to_have_text("10")  # until the set-up, every byte holds 255
    expect(cell(page, "Frames")).not_to_have_text("0")
    step(page, 1)
    assert step(page, 3, "ArrowRight") == 13
    own_server.close()
    expect(page.locator("#connection")).to_contain_text("Waiting")
    own_server.restart()
    own_server.build(game=game(speed=2))
    expect(status).to_have_text(RELOADED)
    assert step(page, 1) == 13

    own_server.build(game=game(), source="sequel.pas")
    expect(status).to_have_text("Restarted, because the program is now sequel.pas.")
    assert step(page, 3, "ArrowRight") == 13

    own_server.restart(tmp_path / "another")
    own_server.build(game=BROKEN)
    expect(page.locator("#errors")).to_be_visible()
    assert cell(page, "X").count() == 0 and page.inner_text("#pause") == "Pause"
    own_server.build(game=game(speed=2), source="sequel.pas")
    expect(status).to_have_text("Started.")
    expect(cell(page, "X")).to_have_text("10")


def test_the_page_stays_with_its_rom_while_that_is_broken(page, own_server):
    def shown():
        return page.input_value("#rom"), cell(page, "Value").all_inner_texts()

    own_server.build(a=source(1), b=BROKEN)
    page.goto(f"{own_server.url}?rom=b.nes")
    expect(page.locator("#errors")).to_be_visible()
    assert shown() == ("b.nes", [])
    assert "There is no b.nes to play yet." in page.inner_text("#build")
    own_server.build(a=source(1), b=source(2))
    expect(cell(page, "Value")).to_have_text("2")

    own_server.restart()
    own_server.build(a=BROKEN, b=source(2))
    page.goto(own_server.url)  # with no choice, it keeps the first ROM that it could play
    expect(cell(page, "Value")).to_have_text("2")
    own_server.build(a=source(1), b=source(2))
    wait_for_build(page, own_server)
    assert shown() == ("b.nes", ["2"])
    own_server.restart()
    own_server.build(a=source(1), b=BROKEN)
    expect(page.locator("#errors")).to_be_visible()
    assert shown() == ("b.nes", ["2"])

    own_server.build(a=source(1))  # it is no longer declared
    expect(cell(page, "Value")).to_have_text("1")
