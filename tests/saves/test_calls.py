"""The three calls, with variables of all kinds and in all places."""

import pytest
from support.manual import PAGES
from support.nestopia import Nestopia
from support.roms import GARDEN, ROOT, Rom, errors, program
from support.saving import BOARDS, LOAD, SAVE, Exact, Quick, saver

from nes_pascal.banking.policy import Policy
from nes_pascal.diagnostics import Failure

SCATTERED = Policy(shared=0, scatters=True)
PLACES = """
type Pair = record A: byte; B: word end;
    Big = record Tag: Pair; Grid: array[0..2, 0..99] of word; Names: array[1..2] of string[4] end;
    Turn = record Which: byte; Rest: word end;
const Fixed: Pair = (A: 9; B: 900);
var Pairs: array[1..4] of Pair; Bigs: array[0..1] of Big; Turns: array[0..1] of Turn;
    Port: byte absolute $07FF; I, N: byte; Sum: word;
procedure Keep(Slot: byte; const P: Pair); begin nes.save(Slot, P) end;
procedure KeepCopy(P: Pair); begin inc(P.B); nes.save(1, P) end;
function Fetch(Slot: byte; var P: Pair): boolean; begin Fetch := nes.load(Slot, P) end;
function FetchBig(var Whole: Big): boolean; begin FetchBig := nes.load(2, Whole) end;
function Local: word;
var P: Pair; Row: array[0..3] of byte;
begin
    Row[3] := 5; nes.save(0, Row); Row[3] := 0; P.B := 0;
    if nes.load(1, P) and nes.load(0, Row) then Local := P.B + Row[3] else Local := 0
end;
function Next: byte; begin inc(N); Next := N end;
task Later(Slot: byte);
var Mine: word;
begin Mine := 700 + Slot; yield; nes.save(Slot, Mine); Mine := 0; yield;
    if nes.load(Slot, Mine) then begin yield; inc(Sum, Mine) end
end;
var Waiting: array[0..1] of Later; Right: array[0..11] of boolean;"""
STEPS = """
Keep(0, Fixed); I := 3;
Right[0] := Fetch(0, Pairs[I]) and (Pairs[3].B = 900) and (Pairs[2].B = 0);
KeepCopy(Pairs[I]); Right[1] := Local = 906;
I := 1; with Bigs[I] do
begin Tag := Fixed; Grid[0, 0] := 1; Grid[2, 99] := 515; Names[2] := 'Bo' end;
nes.save(2, Bigs[I]); dec(I);
Right[2] := FetchBig(Bigs[I]) and (Bigs[0].Grid[2, 99] = 515) and (Bigs[0].Names[2][2] = 'o');
Right[3] := nes.load(1, Bigs[1].Tag) and (Bigs[1].Tag.B = 901) and (Bigs[0].Tag.B = 900);
nes.save(Next, Pairs[Next + 1]); Right[4] := Fetch(1, Pairs[1]) and (Pairs[1].A = 9);
Turns[1].Which := 1; Turns[1].Rest := 8; nes.save(0, Turns[1]);
Right[5] := nes.load(0, Turns[Turns[0].Which]) and (Turns[0].Rest = 8);
N := 5; nes.save(0, N); N := 1; Right[6] := ord(nes.load(0, N)) + N = 2;
Port := 77; nes.save(0, Port); Port := 0; Right[7] := nes.load(0, Port) and (Port = 77);
Right[8] := not nes.load(0, Sum);
nes.erase_save(0); Right[9] := not nes.load(0, N) and (N = 5);
N := 3; nes.save(N, I); nes.erase_save(N + 126);
Right[10] := not nes.load(N, I) and Fetch(1, Pairs[1]);
for I := 0 to 1 do start(Waiting[I], I);
for N := 1 to 4 do for I := 0 to 1 do resume(Waiting[I]);
Right[11] := Sum = 1401"""


@pytest.mark.parametrize(
    ("board", "settings"),
    [
        ("mmc1", {"optimize": "none"}),
        ("mmc3", {"optimize": "size", "checks": True}),
        ("auto", {"policy": SCATTERED}),
    ],
)
def test_a_variable_may_be_anywhere(board, settings):
    game = Quick(saver("byte", PLACES, STEPS, mapper=board, **settings))
    assert game["Right"] == [True] * 12


def test_flash_saves_reach_variables_and_tables_from_any_bank():
    smaller = (text.replace("99", "9") for text in (PLACES, STEPS))
    game = Exact(saver("byte", *smaller, mapper="unrom512", policy=SCATTERED))
    assert game["Right"] == [True] * 12


@pytest.mark.parametrize("board", BOARDS)
def test_slots_start_empty_and_are_apart(board):
    game = Exact(saver("word", mapper=board), seed=3)
    assert [game.load(slot) for slot in range(3)] == [None] * 3
    game.save(0, 10).save(1, 11).save(2, 12).save(3, 13).save(128, 14).erase(1).erase(130)
    assert [game.load(slot) for slot in (0, 1, 2, 3, 128)] == [10, None, 12, None, None]


@pytest.mark.parametrize(("slots", "most"), [(1, 3926), (3, 1942), (16, 423)])
def test_the_largest_saves_fit_and_outlast_the_power(slots, most):
    """A constant is saved, since at this size no variable could be had as well."""
    numbers = [n * 7 % 251 for n in range(most)]
    table = f"const Table: array[1..{most}] of byte = ({str(numbers)[1:-1]}); var N: byte;"
    rom = saver(
        "byte", table, f"for N := 0 to {slots} do nes.save(N mod {slots}, Table)", save_slots=slots
    )
    game = Nestopia(rom.image).run(60 + most * slots // 12)
    for slot in range(slots):
        (block,), data = filter(None, game.save_ram[2 * slot :][:2]), b""
        while block:
            data, block = data + game.save_ram[32 * block :][:31], game.save_ram[32 * block + 31]
        assert list(data[9:][:most]) == numbers
    larger = program(f"var V: array[0..{most}] of byte;", "nes.save(0, V)")
    assert errors(larger, save_slots=slots)[0].code == "E5020"


def test_a_flash_save_leaves_the_picture_and_the_music_as_they_were():
    assets = {
        "screens": {"garden": ROOT / "assets/garden.png"},
        "music": {"theme": ROOT / "assets/music/garden.txt"},
    }
    setup = """nes.save(0, V); nes.show_screens(screens.garden, screens.garden);
        nes.scroll_to(300, 250); nes.play_music(music.theme)"""
    rom = saver("array[0..99] of byte", "", setup, assets, mapper="unrom512", policy=SCATTERED)
    game = Exact(rom)
    (usual,) = set(game.memory.controls) - {0}
    game.memory.controls.clear()
    assert game.save(1, [3] * 100).load(1) == [3] * 100
    assert set(game.memory.controls) == {usual, usual | 3, usual & 0x7F | 3}
    assert game.memory.is_nmi_on


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("nes.save(0, 5)", "E3071"),
        ("nes.save(0, B + 1)", "E3071"),
        ("nes.save(0, 'text')", "E3071"),
        ("Done := nes.load(0, Table)", "E3071"),
        ("nes.save(0, Brain)", "E3084"),
        ("Done := nes.load(0, Brain)", "E3084"),
        ("nes.erase_save(3)", "E3090"),
        ("Done := nes.load(200, B)", "E3090"),
        ("nes.save(0, Wide)", "E5020"),
    ],
)
def test_what_is_refused(statement, code):
    many = ", ".join(f"F{n}" for n in range(256))
    declarations = f"""const Table: array[0..1] of byte = (1, 2); task Think; begin yield end;
        var B: byte; Brain: Think; Wide: record {many}: byte end;"""
    assert [each.code for each in errors(program(declarations, statement))] == [code]


@pytest.mark.parametrize(
    ("declaration", "use", "message"),
    [
        ("procedure P(const S: string); begin nes.save(0, S) end;", "P('a')", "any size"),
        ("procedure P; begin nes.erase_save(0) end;", "nes.on_vblank(P)", "vblank"),
    ],
)
def test_where_it_is_refused(declaration, use, message):
    (error,) = errors(program(declaration, use))
    assert message in error.message


def test_only_the_source_makes_a_slot_constant():
    text = program("procedure Wipe(Slot: byte); begin nes.erase_save(Slot) end;", "Wipe(7)")
    assert Rom(text, GARDEN).boot().run_until()


@pytest.mark.parametrize("board", ["mmc1", "unrom512"])
def test_the_cycles_that_the_manual_gives(board):
    game = Exact(saver("array[1..100] of byte", mapper=board)).save(0, [1] * 100)
    cpu, frames = game.memory.cpu, []
    for order in (SAVE, LOAD):
        game.memory.next_vblank = before = cpu.processorCycles
        frames.append((game.order(order, 0).memory.cpu.processorCycles - before) / 29_781)
    print(board, frames)
    row = next(line for line in PAGES["saves.md"].splitlines() if "100 bytes" in line)
    assert "{:.1f} and {:.1f} frames".format(*frames) in row


def test_saves_that_crowd_out_the_runtime_are_named():
    table = f"const Table: array[1..1900] of byte = ({', '.join('1' * 1900)}); var B: byte;"
    with pytest.raises(Failure) as refused:
        Rom(program(table, "nes.save(0, Table); B := nes.get_tile(1, 1)"))
    (error,) = refused.value.diagnostics
    assert error.code == "E5003" and "`save_slots`" in error.hint


@pytest.mark.parametrize("board", BOARDS)
def test_saving_does_not_change_the_picture(board):
    shown = """nes.load_background(); nes.set_sprite_palette(0, $0F, $07, $26, $37);
        nes.metasprite_show(nes.metasprite_create(hero.walk_0))"""
    saving = Quick(saver("word", "", shown, GARDEN, mapper=board)).save(0, 1)
    plain = Nestopia(Rom(program("", shown), mapper=board).image).run(30)
    assert saving.memory.run(2).picture.tobytes() == plain.picture.tobytes()
    assert saving.memory[0x200:0x300:4] == plain[0x200:0x300:4]
