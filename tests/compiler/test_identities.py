"""A routine's code depends on itself and on what it calls, and not on where things stand."""

import re

import pytest
from support.roms import ROOT, Rom

from nes_pascal.build import one_file
from nes_pascal.build.manifest import read_manifest

MANIFEST = read_manifest(str(ROOT / "nes-pascal.toml"))
DEAD = """
var Unheard: word; Idle: array[0..1] of Blink;
procedure NeverCalled;
const Steps: array[0..2] of byte = (1, 2, 3);
var I: byte;
begin
    nes.play_sound(sounds.{sound}); nes.play_music(music.win); nes.print(1, 1, 'NOT SHOWN');
    nes.rotate_sprites(true); start(Idle[0], 1); resume(Idle[1]);
    for I := 0 to 2 do Unheard := Unheard * Steps[I]; assert(Unheard > 0, 'never');
end;
"""
BLINK = "task Blink(N: byte); begin yield N end;"


def routines(name, text, tmp_path, **settings):
    """The text of each, by its label."""
    (path := tmp_path / "game.pas").write_text(text, encoding="utf-8")
    rom = MANIFEST.from_here(name)._replace(source=str(path), **settings)
    assembly = one_file.translate(rom, "").outputs.assembly.decode()
    code = assembly[assembly.index('.segment "CODE"') : assembly.index('.segment "RODATA"')]
    parts = (part for part in code.split("\n\n") if part.strip() and ".segment" not in part)
    return {re.search(r"^(\w+):", part, re.MULTILINE)[1]: part for part in parts}


def with_first(declarations, text):
    return re.sub(
        r"^(?=procedure|function|task)", lambda _: declarations, text, count=1, flags=re.M
    )


@pytest.mark.parametrize(
    ("name", "sound", "settings"),
    [
        ("game", "bite", {"checks": True}),
        ("bricks", "miss", {"optimize": "size"}),
        ("stars", "power", {}),
    ],
)
def test_blank_lines_and_a_dead_routine_change_no_code(name, sound, settings, tmp_path):
    text = (ROOT / MANIFEST.roms[name].source).read_text(encoding="utf-8")
    edited = with_first(BLINK + DEAD.format(sound=sound), text).replace("\nbegin", "\n\nbegin\n")
    before = routines(name, text, tmp_path, **settings)
    assert len(before) > 10
    assert routines(name, edited, tmp_path, **settings) == before


def test_a_new_routine_that_is_called_changes_only_its_caller(tmp_path):
    def source(first, call):
        return f"""program P; var Sum: word; Row: array[0..9] of byte;
            {first}
            procedure Say(const Text: string); var I: byte;
            begin for I := 1 to length(Text) do Row[I] := ord(Text[I]) end;
            procedure Chime; const Notes: array[0..1] of sound = (sounds.chime, sounds.catch);
            begin nes.play_sound(Notes[Row[0] and 1]); Say('ding'); Say('dong') end;
            begin {call} Chime; Chime; nes.show_screen(screens.pond); nes.run end."""

    new = """procedure Bite; var I: byte;
        begin for I := 0 to 3 do nes.play_sound(sounds.bite); Say('ouch'); Say('ow') end;"""
    before, after = (
        routines("game", source(*each), tmp_path) for each in (("", ""), (new, "Bite; Bite;"))
    )
    assert {label for label in after if before.get(label) != after[label]} == {"_Bite", "_P__main"}


UNIT = """unit Score; interface function Get(I: byte): byte; implementation
const Table: array[0..2] of byte = (1, 2, 3); function Get; begin Get := Table[I] end; end."""
SAY = "task Say(const V: string[6]); begin yield; inc(A, length(V)) end;"
TASK = "var J: M; procedure Go; begin start(J); for B := 1 to 19 do resume(J) end;"


@pytest.mark.parametrize(
    ("declarations", "expected"),
    [
        (
            """function Score(N: byte): byte; const Table: array[0..2] of byte = (10, 20, 30);
            begin Score := Table[N] end; procedure Go; begin A := Get(1) + Score(1) end;""",
            22,
        ),
        (
            """var Row: array[0..3] of byte;
            procedure Go; const check1: array[0..1] of byte = (7, 8);
            begin Row[B] := 1; A := check1[B] end;""",
            7,
        ),
        (
            f"""task Add(var N: byte); begin yield; inc(N) end; var C: byte;
            task Fetch(var Z: byte); var L: byte; begin L := 1; Add(L); Z := L end;
            task M; begin Fetch(A); Fetch(C); inc(A, C) end; {TASK}""",
            4,
        ),
        (f"{SAY} task M; begin Say('ab'); Say('ab') end; {TASK}", 4),
    ],
)
def test_things_with_the_same_names_stay_apart(declarations, expected):
    text = f"""program P; uses Score; var Done: boolean; A, B: byte; {declarations}
        begin nes.run; nes.wait_frame; Go; Done := true end."""
    assert Rom(text, {}, {"score.pas": UNIT}, checks=True).boot().run_until()["A"] == expected
