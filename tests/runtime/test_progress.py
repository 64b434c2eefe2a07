"""A `nes_progress` plays an animation as a metasprite does, and both can be paused and read."""

import pytest
from support.figures import frame_names, numbered_figures
from support.roms import Rom, errors, program, sprite_asset, with_sprites

from nes_pascal.banking.policy import Policy


def art(is_wide=False):
    frames = [[(0, 0, tile)] for tile in range(1, 6)]
    asset = sprite_asset("imp", {"walk": frames[:3], "fall": frames[3:]})
    for animation, durations in zip(asset["animations"], ([2, 1, 3], [1, 2]), strict=True):
        animation["loop"] = animation["name"] == "walk"
        for frame, duration in zip(animation["frames"], durations, strict=True):
            frame["duration"] = duration
    assets = with_sprites(asset)
    assets["metasprites"] += numbered_figures(1, 128)["metasprites"] * is_wide
    return assets


STORY = """var Imps: array[0..39] of record X: word; Look: nes_progress end;
    Ended: array[0..19] of boolean; Step: byte;
    procedure Note(const Look: nes_progress); begin
        nes.draw(Look.Frame, 100, 100);
        Ended[Step] := nes.animation_finished(Look);
        inc(Step); nes.wait_frame
    end;
    procedure Play(var Look: nes_progress; Wanted: animation; Count: byte); var I: byte; begin
        for I := 1 to Count do begin nes.animate(Look, Wanted); Note(Look) end
    end;
    function Which: byte; begin inc(Imps[0].X); Which := 30 end;"""
STEPS = """Note(Imps[30].Look); Play(Imps[30].Look, imp.walk, 8); Play(Imps[30].Look, imp.fall, 5);
    nes.start_animation(Imps[30].Look, imp.fall); Note(Imps[30].Look);
    nes.animate(Imps[Which].Look, imp.fall); Note(Imps[30].Look);
    Ended[19] := (Imps[0].X = 1) and (Imps[30].Look.Frame = imp.fall_1)"""


@pytest.mark.parametrize("is_wide", [False, True])
@pytest.mark.parametrize("optimize", ["speed", "none"])
def test_it_loops_ends_and_starts_again(is_wide, optimize):
    many = f"const Many: array[0..252] of frame = ({frame_names(0, 253)});" * is_wide
    rom = Rom(program(many + STORY, "", STEPS), art(is_wide), optimize=optimize)
    machine, tiles = rom.boot(), {}
    while not machine.run(1)["Done"]:
        tiles[machine["Step"]] = machine.nes[0x201] * (machine.nes[0x200] < 240)
    assert ("wide_progress" in rom.features) == is_wide
    assert [tiles[n] for n in range(1, 17)] == [0, 1, 1, 2, 3, 3, 3, 1, 1, 4, 5, 5, 5, 5, 4, 5]
    assert [n for n, ended in enumerate(machine.bytes("Ended")) if ended] == [12, 13, 19]


def test_a_local_one_must_be_started():
    def codes(body):
        routine = f"procedure P; var Look: nes_progress; begin {body} end;"
        return [each.code.name for each in errors(program(routine, "P"))]

    assert codes("nes.animate(Look, hero.walk)") == ["READ_BEFORE_ASSIGNMENT"]
    assert not codes("nes.start_animation(Look, hero.walk); nes.animate(Look, hero.walk)")


IN_STEP = """M := nes.metasprite_create(imp.walk_0); Other := nes.metasprite_create(imp.fall_0);
    if nes.metasprite_current_animation(M) <> None then inc(Slips);
    for Step := 0 to 59 do begin
        if Step mod 20 < 12 then Wanted := imp.walk else Wanted := imp.fall;
        nes.metasprite_set_animation(M, Wanted);
        if (Look.Animation <> Wanted) or not IsPaused then nes.animate(Look, Wanted);
        if (nes.metasprite_current_frame(M) <> Look.Frame)
            or (nes.metasprite_current_animation(M) <> Wanted)
            or (nes.metasprite_animation_finished(M) <> nes.animation_finished(Look))
            or (nes.metasprite_current_frame(Other) <> imp.fall_0) then inc(Slips);
        if Look.Frame = imp.walk_2 then inc(Seen);
        IsPaused := Step mod 7 > 3;
        if IsPaused then nes.metasprite_pause_animation(M) else nes.metasprite_resume_animation(M);
        nes.wait_frame
    end"""


@pytest.mark.parametrize(("is_wide", "mapper"), [(False, "nrom"), (True, "uxrom")])
def test_a_metasprite_that_is_paused_and_read_keeps_step_with_one(is_wide, mapper):
    declarations = f"const Many: array[0..253] of frame = ({frame_names(0, 254)});" * is_wide
    declarations += """var M, Other: metasprite; Look: nes_progress; Wanted, None: animation;
        Step, Slips, Seen: byte; IsPaused: boolean;"""
    rom = Rom(program(declarations, "", IN_STEP), art(is_wide)).on(mapper, Policy(scatters=is_wide))
    machine = rom.boot_quickly().run_until()
    assert machine["Slips"] == 0 and machine["Seen"] > 9
