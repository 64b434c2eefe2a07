"""A compilation that has a memo gives what a clean one does, and redoes little."""

import random
import re
import threading

import pytest
from support.edits import EditedGame
from support.random_programs.idioms import IdiomProgram
from support.random_programs.programs import Program
from support.roms import translate

from nes_pascal import compiler
from nes_pascal.backend.selector import Selector
from nes_pascal.build import assistant
from nes_pascal.build.memos import shelved
from nes_pascal.build.store import Store
from nes_pascal.debuginfo.recordings import recording_of
from nes_pascal.diagnostics import Failure, File
from nes_pascal.semantics.bodies.blocks import Blocks


@pytest.fixture
def kept(tmp_path):
    return shelved(Store(str(tmp_path / "memo")), "test.pas", "")


def outcome(text, assets, files, **settings):
    try:
        return translate(text, assets, files, **settings)[0]
    except Failure as failure:
        return failure.diagnostics


def agrees(kept, text, assets, files, **settings):
    """Says whether it has compiled."""
    clean = outcome(text, assets, files, **settings)
    assert outcome(text, assets, files, kept=kept, **settings) == clean
    return isinstance(clean, tuple)


def test_edits_to_a_game(edit_seed, kept, tmp_path):
    game, compiled = EditedGame(edit_seed), 0
    for _ in range(12):
        files = game.sources()
        if agrees(kept, files["test.pas"], game.assets(tmp_path), files, **game.now["settings"]):
            compiled += 1
        else:
            game.undo()
        game.edit()
    assert compiled >= 3


def test_edits_to_a_random_program(edit_seed, kept):
    program, choose = Program(edit_seed), random.Random(edit_seed)
    program = program.as_a_task() if edit_seed % 3 == 2 else program
    files, settings = {**program.files, "test.pas": program.source}, {"checks": edit_seed % 2 == 1}
    assert agrees(kept, program.source, {}, files, **settings)
    for _ in range(2):
        text = files[name := choose.choice(sorted(files))]
        number = choose.choice(list(re.finditer(r"(?<=[-+*=] )\d+\b(?!\.)|^", text)))
        edited = text[: number.start()] + ("\n1" if number[0] else "\n") + text[number.end() :]
        files = files | {name: edited}
        agrees(kept, files["test.pas"], {}, files, **settings)


def test_edits_that_change_what_other_routines_may_assume(edit_seed, kept):
    edits = [
        ("Try1(1,", "Try1(0,"),  # an argument that all calls agreed on
        (", 5)", ", 6)"),
        ("Map: array[0..11, 0..27]", "Map: array[0..12, 0..28]"),  # so its table of rows differs
        ("Few: array[0..9]", "Few: array[0..19]"),
        ("(3, 1, 4,", "(3, 1, 9,"),
    ]
    text = IdiomProgram(edit_seed).source
    for old, new in [("", ""), *random.Random(edit_seed).sample(edits, 3)]:
        assert agrees(kept, text := text.replace(old, new, 1), {}, {})


def test_a_cold_routine_that_grows_later_is_still_inlined_in_a_hot_one(kept):
    text = """program P; var A, B: smallint;
    procedure Cold; begin A := A div 4 + B mod 8; B := B * 11 + A div 16 + B mod 32 end;
    procedure Hot; var I: byte; begin for I := 1 to 9 do begin Cold; B := B * A end end;
    procedure Rare; begin Cold; inc(A); Cold end;
    begin Rare; Hot; Rare; Hot; nes.run; {more} end."""
    recordings = [File("run.json", recording_of({"Cold": 0, "Rare": 0, "Hot": 9}, 10))]
    for more in ("", "nes.set_scroll(1, 2)"):
        assert agrees(kept, text.format(more=more), {}, {}, recordings=recordings)


def test_an_assistant_supplies_what_the_first_process_would_work_out(kept, tmp_path, monkeypatch):
    game = EditedGame(0)
    inputs = game.sources()["test.pas"], game.assets(tmp_path), game.sources()
    clean, parse = translate(*inputs)[0], compiler.parse
    threads = set(threading.enumerate())

    def parse_once_the_assistant_is_done(*arguments):
        (listener,) = set(threading.enumerate()) - threads
        listener.join()
        return parse(*arguments)

    monkeypatch.setattr(assistant, "LARGE_BYTES", 0)
    monkeypatch.setattr(compiler, "parse", parse_once_the_assistant_is_done)
    monkeypatch.setattr(Selector, "select", lambda *_: pytest.fail("it was left to be selected"))
    assert translate(*inputs, kept=kept, assisted=True)[0] == clean


class TestWhatIsRedone:
    TEXT = """program P;
var A, B, Row: byte; {globals}
procedure Long(N: byte); var I: byte;
begin
for I := 0 to N do begin A := A * 3 + I; B := B xor A * 5; Row := Row * 7 {long} end;
for I := 0 to B do begin A := A * 5 + I; B := B xor A * 7; Row := Row * 9 end
end;
procedure Short; begin inc(A, {short}) end;
procedure Both;
begin Short; Long(A); Long(B); Long(Row); Long(A xor B); Long(A + B); Long(A - B); Short;
Long(A and B); Long(A or B) end;
procedure Apart; begin Long(2); A := B * A div 5; B := A * B div 7; Row := A * B div 9 end;
begin nes.run; Both; Apart; Both; Apart; {main} end.
"""

    @pytest.fixture
    def redone(self, kept, monkeypatch):
        """The routines that are checked, and those whose instructions are selected."""
        seen = [], []

        def note(owner, method, names):
            real = getattr(owner, method)
            monkeypatch.setattr(owner, method, lambda *all: names.append(all[1].name) or real(*all))

        note(Blocks, "body", seen[0])
        note(Selector, "select", seen[1])

        def after(**parts):
            text = self.TEXT.format(**{"globals": "", "long": "", "short": 1, "main": ""} | parts)
            assert agrees(kept, self.TEXT.format(globals="", long="", short=1, main=""), {}, {})
            clean = translate(text, {})[0]
            for names in seen:
                names.clear()
            assert translate(text, {}, kept=kept)[0] == clean
            return tuple(map(sorted, seen))

        return after

    def test_moving_every_line_redoes_nothing(self, redone):
        assert redone(globals="\n\n{ a remark }") == ([], [])

    def test_an_edit_stops_where_a_summary_is_unchanged(self, redone):
        assert redone(long="+ 1") == (["Long"], ["Long"])

    def test_an_edit_reaches_where_the_routine_is_inlined(self, redone):
        assert redone(short=2) == (["Both", "Short"], ["Both"])

    def test_a_new_global_selects_only_what_uses_it(self, redone):
        assert redone(globals="var New: word;", main="New := A")[1] == ["P"]
