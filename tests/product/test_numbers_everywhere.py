"""Wide and fixed-point numbers in printing, data, saves, tasks, game tests and reloads."""

import pytest
from support.converting import converted_data
from support.lettering import text_on
from support.reloading import reloaded
from support.roms import Rom, program

from nes_pascal.testing.variables import Variables

PRINTS = {
    "number(longword(4294967295), 11)": " 4294967295",
    "number(low(longint), 12)": " -2147483648",
    "number(longint(0), 3)": "  0",
    "number(longint(-7), 4)": "  -7",
    "digits(longint(-7), 4)": "-007",
    "digits(100000, 12)": "000000100000",
    "number(1002003, 4)": "2003",
    "digits(-1234567, 3)": "567",
    "number(-0.5, 6)": " -0.50",
    "digits(-3.14, 7)": "-003.14",
    "number(high(fixed), 8)": "32768.00",
    "number(0.0, 5)": " 0.00",
}


def test_printing():
    calls = (text.replace("(", f"(0, {row}, ", 1) for row, text in enumerate(PRINTS, 1))
    rom = Rom(program("", "; ".join(f"nes.print_{call}" for call in calls)), {})
    picture = rom.boot().run_until().run(20).picture
    assert {text: text_on(picture, row).rstrip() for row, text in enumerate(PRINTS, 1)} == PRINTS


def test_data_saves_tasks_and_game_tests(tmp_path):
    (tmp_path / "t.csv").write_text("Price,Speed,Far\n100000,1.5,2\n-1,-0.1,300.25\n")
    declared = """type Item = record Price: longint; Speed: shortfixed; Far: fixed;
            Sum: 0..999999 end;
        var Items, Kept: array[0..1] of Item; I: byte; Loaded: boolean;
        task Count(Step: longint; By: fixed); var N: longint;
        begin for N := Step to Step + 1 do begin yield; inc(Items[1].Sum, N + floor(By)) end end;
        var Job: Count;"""
    body = """for I := 0 to 1 do with Items[I] do
            begin Price := data.t[I].Price; Speed := data.t[I].Speed; Far := data.t[I].Far end;
        start(Job, 131071, 300.5); repeat resume(Job) until finished(Job);
        nes.save(0, Items); Loaded := nes.load(0, Kept)"""
    rom = Rom(program(declared, body), {"data": {"t": tmp_path / "t.csv"}})
    memory, variables = rom.boot_quickly().run_until().nes, Variables(rom.layout)
    assert variables.select("Kept").read(memory) == [
        {"Price": 100_000, "Speed": 1.5, "Far": 2.0, "Sum": 0},
        {"Price": -1, "Speed": -26 / 256, "Far": 300.25, "Sum": 262_743},
    ]
    written = {"Price": -(2**31), "Speed": -0.25, "Far": -32768, "Sum": 999_999}
    item = variables.select("Kept[1]")
    assert item.read(dict(item.stores(written))) == written
    with pytest.raises(ValueError, match=r"is from -128\.0 to 127\.99"):
        dict(item.stores({"Speed": 128}))


def test_tiled_properties(tmp_path):
    (tmp_path / "m.tmx").write_text(
        """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup name="Things"><object><properties>
        <property name="gold" type="int" value="70000"/>
        <property name="speed" type="float" value="-1.5"/>
        </properties></object></objectgroup></map>"""
    )
    plain, full = (
        converted_data({"file": tmp_path / "m.tmx", "fractions": each}) for each in (False, True)
    )
    assert (plain.interface.fields["gold"], "speed" in plain.interface.fields) == (
        "longword",
        False,
    )
    assert (full.interface.fields["speed"], full.contents[-2:]) == ("shortfixed", b"\x80\xfe")


def test_the_vblank_callback_and_the_main_thread_may_both_calculate():
    declared = """var A, B, N: longint; Ticks: byte; Wrong: boolean;
        procedure Tick; begin inc(Ticks); B := B * B + 77777 end;"""
    after = """repeat N := (N + 100003) mod 999983; A := N * 1001;
        Wrong := Wrong or (A div 1001 <> N) until Ticks > 30"""
    machine = Rom(program(declared, "nes.on_vblank(Tick)", after), {}).boot_quickly().run_until()
    assert (machine["Wrong"], machine["B"] > 0) == (0, True)


GAME = """program P; var Gold: longword; Debt: longint; X: shortfixed; Y: byte; Steps: byte;
procedure Update;
begin
    if not nes.controller_down(1, nes.button_right) then exit;
    inc(Steps); inc(Gold, 200000000); dec(Debt, 100000); X := X - 0.0625; inc(Y)
end;
begin nes.on_update(Update); nes.run end."""


def test_a_reload_carries_them():
    result = reloaded(("X: shortfixed; Y: byte", "X, Y: fixed"), game=GAME)
    expected = {"Gold": "4000000000", "Debt": "-2000000", "X": "-1.25", "Y": "20.0", "Steps": "20"}
    assert (result["reason"], result["later"]["values"]) == ("", expected)
    result = reloaded(("X: shortfixed", "X: smallint"), ("0.0625", "1"), game=GAME)
    assert result["reason"] == "X held -1.25, which it no longer can"
