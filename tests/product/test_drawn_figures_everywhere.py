"""Tasks that draw tall figures, in a checked game, as the commands and game tests meet them."""

from support.projects import NES_PASCAL, execute

SOURCE = """program Game;
var Look: nes_progress;
task Fly(X, Y: word);
var Own: nes_progress;
begin
    nes.start_animation(Own, firefly.glow);
    repeat inc(X); nes.animate(Own, firefly.glow); nes.draw(Own.Frame, X, Y); yield until false
end;
var Flies: array[0..7] of Fly; N: byte;
procedure Update;
var I: byte;
begin
    nes.animate(Look, hero.walk);
    nes.draw(Look.Frame, 200, 220);
    for I := 0 to 7 do resume(Flies[I])
end;
begin
    for N := 0 to 7 do start(Flies[N], 10 * N, 20 * N + 30);
    nes.on_update(Update);
    nes.run
end."""
TEST = """
def test_walking(game):
    game.run(3)
    before, first, ticks = game.screenshot(), game["Look.Frame"], game["Look.Ticks"]
    assert game.run_until(lambda: game["Look.Frame"] != first) == ticks > 1
    flies = game.screenshot().crop((0, 0, 256, 200))
    assert flies.getbbox() and flies.getbbox()[2] > before.crop((0, 0, 256, 200)).getbbox()[2]
"""


def test_the_commands_know_them(tmp_path):
    execute([*NES_PASCAL, "new", "."], tmp_path)
    manifest = tmp_path / "nes-pascal.toml"
    settings = '[rom.game]\nsprite_size = "8x16"\nchecks = true'
    manifest.write_text(manifest.read_text().replace("[rom.game]", settings))
    (tmp_path / "src/game.pas").write_text(SOURCE)
    (tmp_path / "tests/test_game.py").write_text(TEST)
    for command, expected in (("test", "1 passed"), ("report", "Own.Frame"), ("profile", "_draw")):
        assert expected in execute([*NES_PASCAL, command], tmp_path).out
