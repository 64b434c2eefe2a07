"""Palette calls in a row are joined, and a colour that is there already is not uploaded again."""

import random

import pytest
from support.probe import Console
from support.projects import NES_PASCAL, execute
from support.roms import Rom, program

VARIABLES = "var Zero: byte absolute $0700; Number: byte; Color: nes_color;"


def frames_of(rom, count):
    return Console(rom.image, dirty=True).run(count, lambda _: (0, 0))


def random_call(chance):
    def color():
        return chance.choice(["Color", *map(str, chance.sample(range(1, 13), 3))])

    def number():
        return chance.choice(["Number", *"0123"])

    layer = chance.choice(["background", "sprite"])
    return chance.choice(
        [
            f"nes.set_background_color({color()})",
            f"nes.set_{layer}_palette({number()}, {color()}, {color()}, {color()}, {color()})",
            f"nes.set_{layer}_palette_color({number()}, {number()}, {color()})",
            f"if Zero = 0 then Color := {chance.randrange(0x21, 0x2D)}",
        ]
    )


@pytest.mark.parametrize("is_running", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_calls_in_a_row_give_the_colours_that_they_would_apart(seed, is_running):
    chance = random.Random(seed)
    calls = "; ".join(["Number := Zero + 2", *(random_call(chance) for _ in range(14))])
    text = program(VARIABLES, "", calls) if is_running else program(VARIABLES, calls)
    joined, apart = (frames_of(Rom(text, {}, optimize=goal), 2) for goal in ("speed", "none"))
    assert joined[-1].picture["@palette"] == apart[-1].picture["@palette"]


@pytest.mark.parametrize("callback", ["on_update", "on_vblank"])
def test_a_colour_is_uploaded_only_when_it_changes(callback):
    paint = """var Count: byte; procedure Paint;
        begin inc(Count); if Count < 5 then nes.set_background_color(1)
            else nes.set_background_color(2) end;"""
    frames = frames_of(Rom(program(paint, f"nes.{callback}(Paint)"), {}), 9)
    backdrops = [frame.picture["@palette"][:2] for frame in frames]
    assert backdrops == ["0f"] + ["01"] * 4 + ["02"] * 4
    assert [n for n, frame in enumerate(frames) if frame.nmi_cycles > 300] == [1, 5]


WHITE_BACKDROP = "lda #$3F\nsta $2006\nlda #0\nsta $2006\nlda #$30\nsta $2007\n"
FLASHES = {
    "ports": """var Address: byte absolute $2006; Data: byte absolute $2007;
        procedure Flash; begin Address := $3F; Address := 0; Data := $30 end;""",
    "asm": f"procedure Flash; begin asm\n{WHITE_BACKDROP}end end;",
    "external": "procedure Flash; external;",
}


@pytest.mark.parametrize("way", FLASHES)
def test_a_colour_is_set_again_after_the_program_has_written_over_it(way, tmp_path):
    callbacks = f"""var Count: byte; {FLASHES[way]}
        procedure Blank; begin inc(Count); if Count = 4 then Flash end;
        procedure Update; begin nes.set_background_color(1) end;"""
    text = program(callbacks, "nes.on_vblank(Blank); nes.on_update(Update)")
    if way == "external":
        (tmp_path / "p.pas").write_text(text)
        (tmp_path / "flash.s").write_text(f".export _Flash\n_Flash:\n{WHITE_BACKDROP}rts\n")
        execute([*NES_PASCAL, "p.pas", "-o", "p.nes", "--asm", "flash.s"], tmp_path)
    image = (tmp_path / "p.nes").read_bytes() if way == "external" else Rom(text, {}).image
    frames = Console(image).run(7, lambda _: (0, 0))
    assert [frame.picture["@palette"][:2] for frame in frames[2:]] == ["01", "30", "01", "01", "01"]


@pytest.mark.parametrize("is_read", [False, True])
def test_a_task_that_the_callback_resumes_counts_as_reading_the_pads_there(is_read):
    watch = f"""var Seen: byte;
        task Watch; begin while true do begin
            Seen := {"nes.buttons_down(1)" if is_read else "Seen + 1"}; yield end end;
        var Watcher: Watch;
        procedure Blank; begin resume(Watcher) end;"""
    rom = Rom(program(watch, "start(Watcher); nes.on_vblank(Blank)", "nes.wait_frame"), {})
    assert ("controller_in_nmi" in rom.features) == is_read
