"""The player's tools, in a real browser."""

import re
import runpy
import shutil
from contextlib import closing

import browser as browsers
import pytest
from support.projects import NES_PASCAL, Project, Watch, execute
from support.serving import Served
from support.workbench import TIMEOUT, Workbench

from nes_pascal.assets.models.colors import TABLES
from nes_pascal.testing import Game, Rom

JUMPER = """program P;
var X, Y, Top, Dice, Gold: byte; Speed, Gravity: shortint; Frames, Chores, Spin: word;
procedure Update;
begin
    inc(Frames); Dice := nes.random_byte();
    for Spin := 1 to Chores do Dice := nes.random_byte();
    if nes.controller_down(1, nes.button_right) then inc(X);
    if nes.controller_down(2, nes.button_left) then dec(X);
    if nes.controller_pressed(1, nes.button_b) then begin inc(Gold); nes.save(0, Gold) end;
    if (Y = 0) and nes.controller_pressed(1, nes.button_a) then Speed := 3;
    if (Y > 0) or (Speed > 0) then
    begin
        if Y + Speed > 0 then Y := Y + Speed else begin Y := 0; Speed := 0 end;
        if Y > 0 then dec(Speed, Gravity);
    end;
    if Y > Top then Top := Y;
    nes.set_background_color(nes_color((X and 7) + 1));
end;
begin
    Gravity := 1; Chores := 0; if nes.load(0, Gold) then ;
    nes.on_update(Update); nes.run;
    nes.print(2, 2, 'The first update must not wait'); nes.print(2, 4, 'until all this is drawn');
end."""

KINDS = """program P;
type Mood = (Calm, Glad = 5, Cross); Job = procedure;
    Bat = record X: byte; Feels: Mood; Path: array[1..2] of shortint end;
    Shape = record case IsRound: boolean of true: (Radius: byte); false: (Side: word) end;
var Small: 3..9; Signed: integer; Huge: longword; Exact: fixed; Flag: boolean; Letter: char;
    Feels: Mood; Tint: nes_color; Moods: set of Mood; Letters: set of char; Name: string[8];
    Bats: array[1..60] of Bat; Grid: array[boolean, 'a'..'c'] of word; Outline: Shape;
    Names: array[0..1] of string[3]; Chore: Job; N, Sum: byte;
procedure Idle; begin Sum := 0 end;
procedure Add;
begin
    Sum := Small + lo(Signed) + byte(Huge) + byte(trunc(Exact)) + ord(Flag) + ord(Letter)
        + ord(Feels) + ord(Tint) + ord(Feels in Moods) + ord(Letter in Letters) + length(Name)
        + length(Names[N]) + lo(Grid[Flag, 'b']) + Outline.Radius + ord(Outline.IsRound);
    with Bats[Small] do inc(Sum, X + ord(Feels) + Path[1]);
end;
procedure Update; begin if Flag then Chore := @Add; Chore() end;
begin
    Small := 3; Chore := @Idle; Signed := 1; Huge := 1; Exact := 1; Letter := 'a'; Tint := $21;
    Flag := nes.random_byte() = 0; Feels := Calm; Moods := []; Letters := []; Name := 'a';
    for N := 1 to 60 do with Bats[N] do begin X := 2 * N; Feels := Glad; Path[2] := -N end;
    N := 1; Names[N] := 'b'; Grid[true, 'b'] := 700; Outline.IsRound := true; Outline.Radius := 4;
    nes.on_update(Update); nes.run
end."""


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    with browsers.chromium() as browser, closing(Served(tmp_path_factory.mktemp("game"))) as served:
        yield Workbench(browsers.open_player(browser, served.url), served)


@pytest.fixture
def bench(opened):
    faults = []
    opened.page.on("pageerror", note := lambda error: faults.append(error))
    opened.page.evaluate("""() => {
        localStorage.clear();
        document.getElementById("replay-edits").checked = false;
        for (const id of ["variables-tab", "close-test"]) document.getElementById(id).click();
    }""")
    shutil.rmtree(opened.served.root / "tests", ignore_errors=True)
    yield opened
    opened.page.remove_listener("pageerror", note)
    assert not faults


@pytest.fixture
def jumper(bench):
    bench.start(JUMPER)
    return bench.step(3)


def run_test(bench, number=1):
    """On the latest build."""
    folder, name = bench.served.root / "tests", f"test_recorded_{number}"
    rom = Rom(bench.served.root / "game.linked")
    test = runpy.run_path(str(folder / f"{name}.py"))[name]
    test(lambda _, saves=None: Game(rom, screens=folder, saves=saves))


def test_an_array_has_a_row_for_each_element_beside_a_game_that_stays_put(bench):
    def rows(path):
        texts = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        return bench.page.locator(f'[data-path="{path}"] tr').evaluate_all(texts)

    bench.start(KINDS)
    bats = [[f"[{n}]", str(2 * n), "Glad"] for n in range(1, 61)]
    assert rows("Bats[]") == [["", "X", "Feels"], *bats]
    assert rows("Bats[].Path[]")[-1] == ["[60].Path[2]", "-60"]
    assert rows("Grid[][]")[::2] == [["", "['a']", "['b']", "['c']"], ["[true]", "0", "700", "0"]]

    place = bench.page.locator("#screen").bounding_box()
    bench.cell("Names[1]").scroll_into_view_if_needed()
    assert bench.page.locator("#screen").bounding_box() == place
    assert bench.cell("Names[1]").bounding_box()["y"] < browsers.DESKTOP["height"]

    bench.page.fill("#search", "feel")
    assert [bench.cell(n).is_visible() for n in ("Feels", "Bats[1].X", "Sum")] == [1, 1, 0]
    bench.page.fill("#search", "")
    bench.page.keyboard.press("Escape")


EDITS = [  # a variable, what it takes and then shows, what it refuses, and part of the complaint
    ("Small", "%1001", "9", "10", "a whole number from 3 to 9"),
    ("Signed", "-$8000", "-32768", "1.5", "from -32768 to 32767"),
    ("Huge", "4294967295", "4294967295", "", "from 0 to 4294967295"),
    ("Exact", "-2.26", "-2.262", "32768", "from -32768.0 to 32767.996"),
    ("Letter", "#34", "'\"'", "ab", "one character"),
    ("Tint", "$16", "$16", "$40", "from $00 to $3F"),
    ("Bats[60].Feels", "cross", "Cross", "1", "one of Calm, Glad, Cross"),
    ("Moods", "[cross, Calm]", "[Calm, Cross]", "[Calm; Glad]", "each is one of Calm"),
    ("Letters", "'a'..'c', ','", "[',', 'a', 'b', 'c']", "['c'..'a']", "one character"),
    ("Name", "<b>\"é'\\", "'<b>\"é'\\'", "123456789", "up to 8 characters"),
    ("Names[1]", "xyz", "'xyz'", "蛍", "up to 3 characters"),
    ("Grid[true]['b']", "9", "9", "-1", "from 0 to 65535"),
    ("Chore", "add", "Add", "Update", "one of nil, "),
]


def test_each_type_is_edited_within_its_range_and_a_test_repeats_that(bench):
    bench.start(KINDS)
    for name, typed, shown, wrong, complaint in EDITS:
        assert (bench.edit(name, typed), bench[name]) == ("", shown)
        assert complaint in bench.edit(name, wrong) and bench[name] == shown
    assert "not in use" in bench.edit("Outline.Side", "1")
    bench.cell("Flag").click()
    bench.page.click("#editor button:text-is('true')")
    assert (bench["Flag"], bench["Sum"]) == ("true", "0")
    assert bench.step(1)["Sum"] != "0"

    assert "Wrote" in bench.make_test() and not bench.page.locator("#test pre *").count()
    run_test(bench)


def test_typing_a_value_presses_no_button(jumper):
    frames = jumper["Frames"]
    jumper.cell("X").click()
    jumper.page.keyboard.type("rn")
    for key in ("Backspace", "Backspace", "7", "Enter"):
        jumper.page.keyboard.press(key)
    assert (jumper["X"], jumper["Frames"]) == ("7", frames)


def test_a_rewind_brings_back_the_very_frame_and_play_goes_on_from_there(jumper):
    def all_of_it():
        return jumper.page.text_content("#variables"), jumper.picture()

    jumper.step(2, "ArrowRight", "x")
    before = all_of_it()
    jumper.edit("X", "50")
    jumper.step(4, "ArrowRight", "z")
    after = all_of_it()
    jumper.rewind(4)
    assert (
        all_of_it() == before != after and jumper.page.inner_text("#time") == "\N{MINUS SIGN}0.07 s"
    )

    jumper.page.fill("#position", jumper.page.get_attribute("#position", "max"))
    assert all_of_it() == after
    jumper.rewind(4)
    assert (jumper.step(1, "ArrowRight")["X"], jumper["Gold"]) == ("3", "0")
    assert jumper.page.inner_text("#time") == "Now"

    jumper.page.keyboard.down("Backspace")
    jumper.page.wait_for_function("() => position.value === '1'", timeout=TIMEOUT)
    jumper.page.keyboard.up("Backspace")


def test_a_replay_tunes_the_same_jump_again_and_again(jumper):
    jumper.step(2, "ArrowRight").step(2, "x").step(12)
    played = {name: jumper[name] for name in ("X", "Y", "Frames", "Dice")}
    assert jumper["Top"] == "6"
    jumper.page.check("#replay-edits")
    for speed, top in ((5, "15"), (2, "3")):
        jumper.build(JUMPER.replace("Speed := 3", f"Speed := {speed}"))
        jumper.wait_for_the_replay()
        assert {name: jumper[name] for name in played} == played and jumper["Top"] == top

    jumper.edit("Gravity", "2")
    jumper.page.click("#replay")
    jumper.wait_for_the_replay()
    assert (jumper["Top"], jumper["X"]) == ("2", "2")


def test_the_last_moves_outlast_the_rewind(jumper, exhaustive):
    if not exhaustive:
        pytest.skip("it idles for over half a minute")
    jumper.step(2, "x").step(1900)
    assert jumper.page.get_attribute("#position", "max") == "1800"
    jumper.page.check("#replay-edits")
    jumper.build(JUMPER.replace("Speed := 3", "Speed := 2"))
    jumper.wait_for_the_replay()
    assert jumper["Top"] == "3"


def test_the_meter_counts_work_and_late_frames(jumper):
    def cycles_with(chores):
        jumper.edit("Chores", str(chores))
        text = jumper.step(2).page.inner_text("#cycles")
        return int(re.search(r"([\d,]+) cycles", text)[1].replace(",", ""))

    idle, some, twice = map(cycles_with, (0, 200, 400))
    assert idle < 1500 < some and twice - some == pytest.approx(some - idle, rel=0.05)
    assert jumper.page.inner_text("#worst").endswith(" 0 late frames")
    assert cycles_with(3000) == 29781
    assert jumper.page.inner_text("#worst") == "At most 100%, 2 late frames"


SCENE = """program P; var Spark: sprite;
begin
    nes.set_background_color($21); nes.set_sprite_palette(2, $21, $07, $26, $37);
    Spark := nes.sprite_create(); nes.sprite_set_position(Spark, 40, 59); nes.sprite_show(Spark);
    nes.sprite_set_palette(Spark, 2); nes.sprite_set_flip_horizontal(Spark, true);
    nes.print(12, 3, 'A'); nes.set_scroll(83, 0); nes.run
end."""
PIXELS = """([id, x, y]) => String(document.getElementById(id).getContext("2d")
    .getImageData(x, y, 8, 8).data)"""


def test_the_views_show_what_makes_the_picture(bench):
    def pixels(*place):
        return page.evaluate(PIXELS, place)

    bench.start(SCENE)
    page = bench.step(2).page
    letter, sky = pixels("screen", 96 - 83, 24), pixels("screen", 100, 100)
    assert sky.split(",")[:3] == list(map(str, TABLES["mesen"][0x21]))
    page.click("#background-tab")
    assert pixels("nametables", 96, 24) == letter != sky
    edges = [pixels("nametables", x, 100) == sky for x in (82, 83, 83 + 248, 83 + 249)]
    assert edges == [False, True, True, False]

    scale = page.locator("#nametables").bounding_box()["width"] / 512
    page.hover("#nametables", position={"x": 100 * scale, "y": 28 * scale})
    facts = page.inner_text("#nametable-facts")
    row, column = divmod(int(re.search(r"0, column 12, row 3: tile (\d+)", facts)[1]), 16)
    page.click("#tiles-tab")
    assert pixels("table-0", 8 * column, 8 * row) == letter

    page.click("#sprites-tab")
    card = page.locator("#sprite-list li:visible")
    assert re.fullmatch(r"#\d+ at 40, 60\ntile 0\npalette 2 ↔", card.inner_text())
    card.hover()
    assert page.is_visible("#marker")


def test_keys_are_chosen_for_both_pads_and_remembered(jumper):
    page = jumper.page
    page.click("#keys-tab")
    for button, keys in (("#key-7", "rd"), ("#key-14", "x")):  # Right, and the second pad's Left
        page.click(button)
        for key in keys:
            page.keyboard.press(key)
    assert page.locator("#key-7, #key-0, #key-14").all_inner_texts() == ["X", "D", "none"]

    page.reload()
    jumper.start(JUMPER)
    jumper.step(3).step(2, "ArrowRight").step(5, "d").step(1, "x")
    assert (jumper["X"], jumper["Top"]) == ("4", "0")
    page.click("#keys-tab")
    page.click("#usual-keys")
    page.click("#variables-tab")
    assert jumper.step(2, "ArrowRight")["X"] == "6"


def test_a_recorded_test_passes_until_the_game_is_broken(jumper):
    jumper.step(2, "z").step(6)
    jumper.page.keyboard.down("ArrowRight")  # a test can hold nothing so early
    jumper.page.keyboard.press("r")
    jumper.step(4, "ArrowRight").step(3, "z").rewind(3)
    jumper.edit("X", "40")
    jumper.step(2, "x").step(8)
    assert "tests/test_recorded_1.py" in (said := jumper.make_test())
    assert 'game["Gold"] == 1' in said and '"b"' not in said
    run_test(jumper)

    jumper.build(JUMPER.replace("Speed := 3", "Speed := 2"))
    with pytest.raises(AssertionError):
        run_test(jumper)
    refusal = jumper.make_test()
    assert "A new build arrived while you played" in refusal and "Top ends as 3, not 6" in refusal
    assert len([*(jumper.served.root / "tests").glob("*.py")]) == 1


def test_a_recording_takes_no_name_that_is_in_use_and_needs_a_game_that_builds(jumper):
    folder = jumper.served.root / "tests"
    own = ["test_recorded_1.py", "old/test_recorded_2.py", "screens/recorded_3.png"]
    for path in (folder / name for name in own):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    assert "tests/test_recorded_4.py" in jumper.make_test()
    assert {(folder / name).read_text() for name in own} == {"mine"}

    shutil.rmtree(folder / "screens")
    (folder / "screens").write_text("mine")
    assert "Cannot write" in jumper.make_test()
    assert len([*folder.glob("*.py")]) == 2
    jumper.build("program P; begin Oops end.")
    assert "does not build" in jumper.make_test()


def test_the_platformer_is_tuned_and_tested_with_the_real_commands(opened, tmp_path, exhaustive):
    if not exhaustive:
        pytest.skip("it takes most of a minute")
    execute([*NES_PASCAL, "new", "my gamé", "--template", "platformer"], tmp_path)
    project = Project.__new__(Project)
    project.root = tmp_path / "my gamé"
    source = (project / "src/game.pas").read_text()
    with Watch(project, "--play", "--no-browser", "--port", "0") as watch:
        page = browsers.open_player(
            opened.page.context.browser, re.search(r"http\S+", watch.opening)[0]
        )
        page.wait_for_selector("[data-name]")
        bench = Workbench(page)
        bench.step(1).page.keyboard.press("r")
        bench.step(20).step(30, "ArrowRight").step(12, "ArrowRight", "x")
        height = float(bench["Hero.Y"])
        assert "Wrote" in bench.make_test()
        assert "3 passed" in project.command("test").out

        page.check("#replay-edits")
        project.write("src/game.pas", source.replace("JumpSpeed = 5.75", "JumpSpeed = 6.5"))
        page.wait_for_selector("#status:has-text('replay')", timeout=TIMEOUT)
        bench.wait_for_the_replay()
        assert float(bench["Hero.Y"]) == height - 12 * 0.75
        assert 'assert game["Hero.Y"]' in project.command("test", "-k", "recorded", status=1).out
        assert "recorded_2" in bench.make_test()  # so the replay has lost no frame
        page.close()
