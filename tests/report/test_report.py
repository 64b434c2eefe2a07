import json
import re
import shutil
import subprocess

import pytest
from support.probe import prg_bytes_used
from support.projects import SCONSTRUCT, source
from support.roms import LINKER_CONFIGURATION, ROOT, Machine, Rom, art

from nes_pascal.cli import main
from nes_pascal.profile.console import Console


@pytest.fixture
def report(project, monkeypatch, capsys):
    def report(*flags, status=0):
        assert main(["report", *flags]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "json" in flags else printed.out + printed.err

    monkeypatch.chdir(project.root)
    (project / "SConstruct").unlink()  # so that no process need be started
    return report


def test_the_figures_are_the_linkers_and_the_roms(project, report):
    for name in ("games", "assets"):
        shutil.copytree(ROOT / name, project / name)
    shutil.copy(ROOT / "nes-pascal.toml", project.root)
    project.write("SConstruct", SCONSTRUCT)
    project.scons("game.nes")
    figures, image = report("game", "--format", "json"), (project / "game.nes").read_bytes()
    used = {key: budget["used"] for key, budget in figures["budgets"].items()}
    objects = ["build/game/game.o", "build/game/game.assets.o"]
    objects += sorted(f"build/runtime/{each['name']}.o" for each in figures["features"])
    subprocess.run(
        ["ld65", "-C", LINKER_CONFIGURATION, "-o", "r", "-m", "map", *objects], check=True
    )
    assert (project / "r").read_bytes() == image
    map_ = (project / "map").read_text()
    sizes = {n: int(s, 16) for n, s in re.findall(r"^(\w+) +\w{6}  \w{6}  (\w{6})", map_, re.M)}
    assert (used["zero_page"], used["ram"]) == (
        sizes.pop("ZEROPAGE"),
        sizes.pop("BSS") + sizes.pop("BULK_BSS") + sizes.pop("OAM"),
    )
    assert used["rom"] == sum(sizes.values()) - sizes["HEADER"] - sizes["CHR"]
    assert 0 <= used["rom"] - prg_bytes_used(image) <= 8  # the data may end in $FF
    assert used["chr"] == sum(any(image[n : n + 16]) for n in range(0x8010, len(image), 16))
    for area in ("rom", "ram", "zero_page"):
        assert sum(part[area] for part in figures["parts"]) == used[area]
    program, assets, *_ = figures["parts"]
    assert (
        sum(each["bytes"] for each in figures["routines"] + figures["constants"]) == program["rom"]
    )
    assert assets["rom"] / 2 < sum(each["bytes"] for each in figures["assets"]) < assets["rom"]
    assert all(each["asked_at"] for each in figures["features"])
    assert used["vblank"] == sum(each["vblank"] for each in figures["features"])
    console, lowest = Console(image), 0xFF
    for _ in range(150_000):
        console.step()
        lowest = min(lowest, console.cpu.sp)
    assert console.is_nmi_on and 0 < 0xFF - lowest <= used["stack"]


def test_each_feature_is_traced_to_its_line(project, report):
    project.write(
        "hud.pas", "unit Hud; interface implementation\nbegin\nnes.set_tile(1, 1, 1) end."
    )
    text = source("nes.random_byte()", "nes.set_scroll(1, 1);").replace("P;", "P; uses Hud;")
    project.write("a.pas", text.replace("run;", "run; nes.set_tile(2, 2, nes.get_tile(1, 1));"))
    features = {each["name"]: each for each in report("--format", "json")["features"]}
    assert features["random"]["asked_at"] == [{"path": "a.pas", "line": 4}]
    assert {"path": "hud.pas", "line": 3} in features["background_queue"]["asked_at"]
    assert features["background_queue"]["through"] == ["set_tile"]
    assert features["tile_shadow"]["ram"] >= 960
    shown = report()
    assert re.search(r"^scroll .* a\.pas:5, and", shown, re.M)
    assert re.search(r"^tile_shadow_write .* a\.pas:6 through \w+ with \w+", shown, re.M)


def test_callbacks_and_figures_lead_to_lines(project, report):
    project.write("hero.json", art("hero.json"))
    project.append("nes-pascal.toml", 'metasprites = ["hero.json"]\n')
    project.write(
        "a.pas",
        """program P; procedure Step; begin end;
        procedure Blank; begin end;
        begin nes.metasprite_show(nes.metasprite_create(hero.walk_0));
        nes.on_update(Step); nes.on_vblank(Blank);
        nes.run end.""",
    )
    features = report("--format", "json")["features"]
    lines = {each["name"]: each["asked_at"][0]["line"] for each in features}
    assert [lines[name] for name in ("vblank_callback", "metasprite_draw", "frame")] == [2, 3, 5]


def test_what_a_standard_unit_needs_is_traced_to_the_users_call(project, report):
    project.write("story.txt", "[hello]\nHello\n[yes] Yes\n")
    project.write("nes-pascal.toml", '[rom.a]\nsource = "a.pas"\ntexts.story = "story.txt"\n')
    project.write(
        "a.pas",
        """program P; uses Dialogue;
        task Talk; begin
            Say(story.hello);
            Ask(story.hello, [story.yes]) end;
        var Chat: Talk;
        procedure Update; begin resume(Chat) end;
        begin start(Chat); nes.on_update(Update); nes.run end.""",
    )
    features = {each["name"]: each["asked_at"] for each in report("--format", "json")["features"]}
    assert {at["path"] for places in features.values() for at in places} == {"a.pas"}
    assert [at["line"] for at in features["boxes"]] == [3, 4]


def test_drawing_is_charged_only_the_vblank_that_is_left(project, report):
    project.write("a.pas", source(1, "nes.print(1, 1, 'A'); nes.set_sprite_zero(9, 9, 1, 0);"))
    figures = report("--format", "json")
    used, limit, _ = figures["budgets"]["vblank"].values()
    assert limit - 100 < used == sum(each["vblank"] for each in figures["features"]) <= limit
    assert all(each["asked_at"] for each in figures["features"])


def test_sprites_assets_and_assembly_are_counted(project, report):
    project.write("hero.json", art("hero.json"))
    project.write("table.bin", bytes(300))
    project.write("core.s", ".res 7\n.bss\n.res 5\n")
    project.append("nes-pascal.toml", 'metasprites = ["hero.json"]\nasm = ["core.s"]\n')
    project.append("nes-pascal.toml", 'data.table = "table.bin"\n')
    calls = """M := nes.metasprite_create(hero.walk_0); nes.metasprite_set_position(M, 99, 99);
        nes.metasprite_show(M); nes.set_sprite_zero(9, 9, 1, 0);"""
    text = source("data.table[nes.random_byte()]", calls).replace("byte;", "byte; M: metasprite;")
    project.write("a.pas", text)
    figures = report("--format", "json")
    assert figures["parts"][-1] == {"name": "assembly", "rom": 7, "ram": 5, "zero_page": 0}
    assert figures["assets"][0] == {"name": "table", "kind": "data", "bytes": 300}
    project.command("build")
    nes = Machine(project / "a.nes").run(12).nes
    assert figures["budgets"]["oam"]["used"] == sum(nes[at] < 240 for at in range(0x200, 0x300, 4))


def test_the_page_stands_alone_and_keeps_names_as_text(project, report):
    project.write("<b>&.pas", source("nes.random_byte()"))
    project.write("nes-pascal.toml", '[rom.a]\nsource = "<b>&.pas"')
    assert "build/a/report.html" in report("--format", "html")
    page = (project / "build/a/report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;&amp;.pas:4" in page and not re.search(r"<script|src=|href=|url\(", page)
    assert f">{Rom(source('nes.random_byte()'), {}).layout.usage.rom:,} of 32,768 bytes" in page
    report("-o", "build/a/report.html")
    assert "E6024" in report("-o", "a.pas", status=1)


def test_the_bytes_of_tasks_are_named(project, report):
    task = "task T(N: byte); begin yield; X := N end; var A: T;"
    project.write(
        "a.pas", f"program P; var X: byte; {task} begin start(A, 1); resume(A); nes.run end."
    )
    named = [(each["name"], each["bytes"]) for each in report("--format", "json")["state"]]
    assert named == [("A: resume address", 2), ("A: T N", 1)]


def test_a_rom_that_is_too_big_gets_a_report(project, report):
    usual = report("--format", "json")
    project.write("SConstruct", SCONSTRUCT)
    project.append("nes-pascal.toml", 'data = { big = "big.bin", less = "less.bin" }\n')
    project.append("nes-pascal.toml", 'mapper = "nrom"\n')
    project.write("big.bin", bytes(20_000))
    project.write("less.bin", bytes(19_000))
    project.write("a.pas", source("data.big[word(nes.random_byte()) * 70] + data.less[Value * 70]"))
    figures = report("--format", "json", status=1)
    assert figures.keys() == usual.keys() and usual["overflow"] is None
    users, budget = figures["overflow"]["users"], figures["budgets"]["rom"]
    assert users[0] == {"kind": "data", "name": "big", "size": 20_000}
    assert sum(each["size"] for each in users) == budget["used"] > budget["limit"] == 32_768
    (project / "SConstruct").unlink()
    shown = report(status=1)
    assert f"ROM is at least {budget['used'] - 32_768} bytes over" in shown and "E5008" in shown
    assert re.search(r"^Data +Bytes\nbig +20000\nless +19000$", shown, re.M)
    assert "wrote " in report("--format", "html", status=1)
    assert ">20,000<" in (project / "build/a/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("budget", "declarations", "statement", "setting"),
    [
        ("ram", "Map: array[0..1999] of byte;", "Map[nes.random_byte()] := 1;", 'mapper = "nrom"'),
        ("vblank", "", "nes.set_tile(1, 1, 1);", "background_queue = 127"),
        ("zero_page", "", "", 'asm = ["greedy.s"]'),
    ],
)
def test_so_does_one_short_of_anything_else(
    project, report, budget, declarations, statement, setting
):
    project.write("greedy.s", ".zeropage\n.res 255\n")
    project.write("a.pas", source(1, statement).replace("byte;", f"byte; {declarations}"))
    project.append("nes-pascal.toml", setting)
    figures = report("--format", "json", status=1)
    used, limit, _ = figures["budgets"][budget].values()
    assert figures["overflow"]["budget"] == budget and used > limit
    assert figures["overflow"]["users"][0]["size"] > limit / 2
