"""Saved games and big boards in the player: in a real browser, and its reloads in Node.js."""

from contextlib import closing

import browser as browsers
import pytest
from playwright.sync_api import expect
from support.reloading import GAME as WALKER
from support.reloading import swapped
from support.roms import Rom
from support.scattering import CRAMPED, QUICK
from support.serving import Served

from nes_pascal.assets.pack import arrangement
from nes_pascal.banking.policy import Policy

expect.set_options(timeout=20_000)
SCATTERED = Policy(shared=0, scatters=True)

GAME = """program P;
var Gold, Starts: byte; Found: boolean; Map: array[0..2999] of byte;
procedure Update;
begin
    if nes.controller_pressed(1, nes.button_right) then
    begin inc(Gold); Map[0] := Gold; Map[2999] := Gold; nes.save(1, Gold) end;
    {update}
end;
begin
    Found := nes.load(1, Gold);
    if nes.load(0, Starts) then ; inc(Starts); nes.save(0, Starts);
    nes.set_background_color($21); nes.on_update(Update); nes.run
end."""


@pytest.fixture(scope="module")
def browser():
    with browsers.chromium() as opened:
        yield opened


@pytest.fixture
def page(browser):
    tab, faults = browsers.new_tab(browser), []
    tab.on("pageerror", lambda error: faults.append(error))
    yield tab
    tab.close()
    assert not faults


@pytest.fixture
def server(tmp_path):
    with closing(Served(tmp_path)) as served:
        yield served


def shows(page, name, value):
    expect(page.locator(f'[data-name="{name}"]')).to_have_text(value)


def earn(page, total):
    page.keyboard.press("ArrowRight", delay=50)
    shows(page, "Gold", str(total))


def test_saves_stay_with_their_project_and_rom_until_erased(page, server, tmp_path):
    server.build(game=GAME, other=GAME)
    page.goto(server.url)
    shows(page, "Starts", "1")
    earn(page, 1)
    earn(page, 2)
    page.click("summary:has-text('Map')")
    shows(page, "Map[2999]", "2")

    server.build(game=GAME.replace("{update}", "Map[1] := 9"), other=GAME)
    shows(page, "Map[1]", "9")
    shows(page, "Map[0]", "2")
    shows(page, "Starts", "1")
    page.keyboard.press("r")
    shows(page, "Starts", "2")
    shows(page, "Gold", "2")

    server.restart()
    server.build(game=GAME, other=GAME)
    page.reload()
    shows(page, "Starts", "3")
    page.select_option("#rom", "other.nes")
    shows(page, "Starts", "1")
    shows(page, "Gold", "0")

    server.restart(tmp_path / "elsewhere")
    server.build(game=GAME)
    page.goto(server.url)
    expect(page.locator("#rom")).to_have_value("game.nes")
    shows(page, "Found", "false")

    server.restart()
    server.build(game=GAME)
    page.goto(server.url)
    shows(page, "Gold", "2")
    page.click("#erase")
    shows(page, "Found", "false")
    page.reload()
    shows(page, "Starts", "2")
    shows(page, "Gold", "0")


def test_the_page_says_what_its_emulator_lacks(page, server):
    plain = "program P; var Gold: byte; begin Gold := 4; nes.run end."
    server.build(game=plain, settings={"region": "pal"})
    page.goto(server.url)
    expect(page.locator("#caveat")).to_contain_text("NTSC speed")
    expect(page.locator("#erase")).to_be_hidden()
    for _ in range(2):  # the second build does not send the ROM again
        server.build(game=plain, settings={"mapper": "unrom512"})
        expect(page.locator("#build")).to_contain_text(f"Build {server.player.build.number} ")
        expect(page.locator("#errors")).to_contain_text('set `mapper = "mmc3"`')
        expect(page.locator("#variables")).to_be_empty()
    server.build(game=plain, settings={"mapper": "mmc3"})
    shows(page, "Gold", "4")
    expect(page.locator("#errors")).to_be_hidden()
    expect(page.locator("#caveat")).to_be_hidden()


@pytest.fixture(scope="module")
def walker():
    """The random numbers depend on how long the start takes."""
    rom = Rom(WALKER.replace("nes.random_byte()", "Steps"))
    return rom, swapped(rom, rom)


@pytest.mark.parametrize(
    ("board", "has_chr_ram"), [("uxrom", True), ("mmc1", False), ("mmc3", True)]
)
def test_a_big_board_plays_and_reloads_as_a_small_one_does(board, has_chr_ram, walker, monkeypatch):
    """With MMC1 or MMC3, the first build has the other kind of memory for its tiles."""
    (rom, expected), builds = walker, []
    for is_ram, policy in ((not has_chr_ram, Policy()), (has_chr_ram, SCATTERED)):
        monkeypatch.setattr(arrangement, "USUAL_CHR_BANKS", 0 if is_ram else 1)
        builds.append(rom.on(board, policy))
    assert has_chr_ram == (not builds[1].layout.cartridge.chr_bytes)
    assert swapped(*builds) == expected


def test_a_reload_keeps_saves_that_lie_where_the_variables_now_go():
    text = """program P; var Steps, Kept, Slot: byte; Map: array[0..{}] of byte;
    procedure Update;
    begin
        if nes.controller_down(1, nes.button_right) and (Steps < 9) then
        begin inc(Steps); Map[Steps] := Steps; Slot := 9 - Steps; nes.save(Slot, Steps) end;
        if not nes.load(0, Kept) then Kept := 0
    end;
    begin nes.on_update(Update); nes.run end."""
    result = swapped(Rom(text.format(9), save_slots=9), Rom(text.format(7999), save_slots=1))
    values = result["last"]["values"]
    assert (result["reason"], values["Kept"]) == ("", "9")
    assert values["Map[]"].startswith("0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0")


@pytest.mark.parametrize(
    ("board", "policies"),
    [
        ("mmc1", (SCATTERED, SCATTERED)),
        ("mmc3", (SCATTERED, SCATTERED)),
        ("mmc1", (QUICK, CRAMPED)),
        ("mmc3", (CRAMPED, CRAMPED)),
        ("uxrom", (CRAMPED, QUICK)),
    ],
)
def test_an_edited_task_in_a_bank_starts_again_with_its_arguments(board, policies):
    text = """program P; var X, Y: byte;
    task Walk(Step: byte); begin repeat inc(X, Step); inc(Step); yield until {}; @ end;
    task Life; begin Walk(3); @ end;
    var One: Life;
    procedure Count; begin inc(Y); if Y = 0 then nes.set_tile(1, 1, Y) end;
    procedure Update; begin Count; if nes.controller_down(1, nes.button_right) then resume(One) end;
    begin start(One); Count; nes.on_update(Update); nes.run end."""
    text = text.replace("@", "yield; " * 9)  # enough for their gates to be narrow ones
    small = [Rom(text.format(end)) for end in ("X = 1", "X = 2")]
    big = [rom.on(board, policy) for rom, policy in zip(small, policies, strict=True)]
    found, expected = swapped(*big), swapped(*small)
    assert (found["reason"], found["tasks"]) == ("", ["Walk"])
    assert found["last"]["values"]["X"] == expected["last"]["values"]["X"]
