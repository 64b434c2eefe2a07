"""The commands that examine a game which needs a big board."""

import json
import re
from collections import Counter

import numpy
import pytest
from PIL import Image
from support.big_games import scatter, write_big_game
from support.roms import ROOT
from support.scattering import BIG_BOARDS

from nes_pascal.cli import main

LARGE = {"declarations": "Map: array[0..2999] of byte;", "statement": "inc(Map[Ticks * word(9)]);"}


@pytest.fixture
def report(project, monkeypatch, capsys):
    def report(*flags, status=0):
        assert main(["report", *flags]) == status
        printed = capsys.readouterr().out
        return json.loads(printed) if "json" in flags else printed

    monkeypatch.chdir(project.root)
    (project / "SConstruct").unlink()  # so that no process need be started
    return report


def total(rows, key="bytes"):
    return sum(row[key] for row in rows)


@pytest.mark.parametrize("mapper", BIG_BOARDS)
def test_the_sums_add_up(mapper, project, report, monkeypatch):
    has_ram = mapper.startswith("mmc")
    scatter(monkeypatch)
    calls = "nes.print(1, 1, 'HELLO'); nes.set_tile(2, 2, nes.get_tile(1, 1)); assert(I < 9);"
    settings = f'mapper = "{mapper}"\nasm = ["own.s"]\nchecks = true\noptimize = "size"'
    pascal = LARGE | {"statement": LARGE["statement"] + calls} if has_ram else {"statement": calls}
    write_big_game(project, 3, settings, size=12_000, **pascal)
    project.write("own.s", ".res 7\n.bss\n.res 5\n")
    figures = report("--format", "json")
    budgets, banks = figures["budgets"], figures["banks"]
    parts = {part["name"]: part for part in figures["parts"]}
    assert ("cartridge_ram" in budgets) == has_ram
    for area in {"rom", "ram", "zero_page", "cartridge_ram"} & budgets.keys():
        assert total(parts.values(), area) == budgets[area]["used"]
        assert total(figures["features"], area) == parts["runtime"][area]
    assert total(figures["routines"] + figures["constants"]) == parts["program"]["rom"]
    assert [total(banks, key) for key in ("used", "limit")] == [*budgets["rom"].values()][:2]
    assert all(total(bank["contents"]) == bank["used"] <= bank["limit"] for bank in banks)
    assert budgets["fixed_bank"]["used"] == banks[-1]["used"]
    kinds = Counter()
    for each in (each for bank in banks for each in bank["contents"]):
        kinds[each["kind"]] += each["bytes"]
    assert kinds["board"] + kinds["far calls"] == parts["board and far calls"]["rom"]
    assert kinds["data"] == total(a for a in figures["assets"] if a["kind"] == "data") >= 36_000
    assert {"kind": "assembly files", "name": "own", "bytes": 7} in banks[-1]["contents"]
    costs = [use["cycles"] * use["weight"] for use in figures["far_uses"]]
    assert costs == sorted(costs, reverse=True) and costs[0] > costs[-1]
    assert any(each["bank"] is not None for each in figures["routines"])
    for routine in figures["routines"]:
        (bank,) = (each for each in banks if each["bank"] == routine["bank"])
        assert routine["name"] in [each["name"] for each in bank["contents"]]
        assert (routine["address"] < 0x8000 + banks[0]["limit"]) == (routine["bank"] is not None)


def test_it_says_why_the_board_was_chosen_and_what_is_where(project, report):
    write_big_game(project, 4, size=12_000, **LARGE)
    shown = report()
    assert shown.startswith("a: mmc1, optimize speed\nThis board was chosen because `uxrom` has")
    assert "128 KiB of ROM (it can grow to 256), 8 KiB of CHR-ROM and 8 KiB of RAM." in shown
    assert re.search(r"^Cartridge RAM #+\.+ +37% +3000 of 8192 bytes$", shown, re.M)
    assert re.search(r"^0 +d{23}\.{9} +73% +table0$", shown, re.M)
    assert re.search(r"^4-6 +\.{32} +0% +free$", shown, re.M)
    assert re.search(r"Weight\nPart0 reads data.table0 +\d+ +\d+$", shown, re.M)


def test_chr_ram_is_as_full_as_its_fullest_screen_makes_it(project, report):
    def on(mapper, *screens):
        listed = "".join(f"screens.{n} = '{ROOT / 'assets/fireflies' / n}.png'\n" for n in screens)
        project.write(
            "nes-pascal.toml", f'[rom.a]\nsource = "a.pas"\nmapper = "{mapper}"\n{listed}'
        )
        calls = "".join(f"nes.show_screen(screens.{name});" for name in screens)
        project.write("a.pas", f"program P; begin nes.run; {calls} end.")
        return report("--format", "json")

    small, big = (on(mapper, "night", "pond") for mapper in ("nrom", "uxrom"))
    assert big["budgets"]["chr"] == small["budgets"]["chr"] and big["budgets"]["chr"]["used"] > 9
    assert small["banks"] == small["far_uses"] == [] and "CHR-RAM " in report()
    assert total(small["assets"]) < total(big["assets"]) <= big["parts"][1]["rom"]


@pytest.mark.parametrize(
    ("budget", "game", "largest", "verdict"),
    [
        ("rom", {"parts": 14, "size": 20_000}, "table0", "ROM is at least"),
        ("rom", {"parts": 8, "size": 32_000}, "table0", "of ROM that are left are in gaps"),
        ("fixed_bank", {"parts": 2, "settings": 'asm = ["own.s"]'}, "own", "Fixed bank is at"),
        (
            "ram",
            {"parts": 1, **LARGE, "declarations": "Map: array[0..9999] of byte;"},
            "Map",
            "RAM is at least",
        ),
    ],
)
def test_a_game_that_overflows_gets_its_report(budget, game, largest, verdict, project, report):
    write_big_game(project, **game)
    project.append("nes-pascal.toml", 'mapper = "mmc1"\n')
    project.write("own.s", ".res 17000\n")
    figures = report("--format", "json", status=1)
    assert figures["overflow"]["budget"] == budget and figures["cartridge"] is None
    assert figures["overflow"]["users"][0]["name"] == largest
    assert verdict in report(status=1)


def test_check_and_preview_need_no_assembler(project, report, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    write_big_game(project, 8, size=32_000, **LARGE)
    assert main(["check"]) == main(["preview"]) == 0
    write_big_game(project, 9, 'mapper = "uxrom"', size=32_000)
    assert main(["check"]) == 1 and main(["preview"]) == 0
    message = capsys.readouterr().err
    assert "E5008: the game needs at least 288" in message and "`mmc3` would hold it" in message


def test_it_accounts_for_figures_that_load_and_for_animated_tiles(project, report):
    for name in "ab":
        noise = numpy.random.default_rng(ord(name)).integers(0, 2, (16, 16 * 40), "uint8")
        Image.fromarray(255 * noise).save(project / f"{name}.png")
    dark, lit = Image.new("L", (256, 240)), Image.new("L", (256, 240))
    lit.putpixel((0, 0), 255)
    lit.save(project / "sea.gif", save_all=True, append_images=[dark], duration=200)
    figures = "".join(f"sprites.{n} = {{ file = '{n}.png', frame = [16, 16] }}\n" for n in "ab")
    screen = "screens.sea = { file = 'sea.gif', animated = true }"
    project.write("nes-pascal.toml", f'[rom.a]\nsource = "a.pas"\n{figures}{screen}')
    calls = "".join(
        f"M := nes.metasprite_create({n}.all_0); nes.metasprite_set_animation(M, {n}.all);"
        "nes.metasprite_show(M);"
        for n in "ab"
    )
    main_block = f"begin {calls} nes.show_screen(screens.sea); nes.run end."
    project.write("a.pas", f"program P; var M: metasprite; {main_block}")
    shown = report()
    assert re.search(r"^CHR-RAM .* 25[67] of 512 tiles$", shown, re.M)
    assert re.search(r"^tile_animation .* an animated screen$", shown, re.M)
