from support.roms import Rom

from nes_pascal.profile.sampler import sample

PROGRAM = """program P; var N, Copy: byte; I: word;
procedure Update;
begin
    if not nes.controller_pressed(1, nes.button_a) then exit;
    N := 7; nes.save(0, N); assert(nes.load(0, Copy) and (Copy = 7))
end;
begin nes.on_update(Update); nes.run end."""


def test_the_profiler_runs_a_flash_save_at_its_real_cost():
    rom = Rom(PROGRAM, {}, mapper="unrom512", checks=True)
    frames = sample(rom.image, rom.layout, [0, 0, 1, *[0] * 7], "").frames
    assert len(frames) == 10
    assert 45_000 < sum(frame.cycles for frame in frames) < 70_000
