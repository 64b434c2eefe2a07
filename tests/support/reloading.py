"""Swaps one ROM for another with the player's own modules, in Node.js."""

import atexit
import json
import subprocess
from base64 import b64encode
from functools import cache

from support.roms import GARDEN, ROOT, Rom

GAME = """program P;
type Mood = (Calm, Glad, Cross); Actor = record X: byte; Feels: Mood; Score: word end;
var Spare: byte; Steps: byte; Hero: metasprite; Spark: sprite; Gravity: byte = 3; Pose: animation;
    Crowd: array[1..4] of Actor; Seen: array[Mood] of byte; Name: string[4]; Dice: byte;
procedure Update;
begin
    if not nes.controller_down(1, nes.button_right) then exit;
    inc(Steps); Spare := Gravity; Name := 'far'; Dice := nes.random_byte();
    with Crowd[2] do begin X := 50 + Steps; Feels := Glad; inc(Score, 100); inc(Seen[Feels]) end;
    Pose := hero.stand;
    nes.metasprite_set_position(Hero, Crowd[2].X, 100); nes.metasprite_set_animation(Hero, Pose);
    nes.metasprite_set_flip_horizontal(Hero, true);
    nes.sprite_set_position(Spark, Steps, 60); nes.sprite_show(Spark);
    nes.set_tile(Steps mod 32, 9, 3); nes.set_background_color($21); nes.set_scroll(Steps, 0);
end;
begin
    nes.load_background(); nes.set_sprite_palette(0, $0F, $07, $26, $37);
    {set-up} Hero := nes.metasprite_create(hero.walk_0); nes.metasprite_show(Hero);
    Spark := nes.sprite_create(); nes.sprite_set_tile(Spark, 6);
    nes.on_update(Update); nes.run;
end."""


def reloaded(*edits, assets=GARDEN, game=GAME, **settings):
    text = game
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return swapped(Rom(game), Rom(text, assets, **settings))


def swapped(*roms):
    builds = [{"image": b64encode(rom.image).decode(), "state": rom.layout.state} for rom in roms]
    if _player().poll() is not None:  # an earlier test has made it throw
        _player.cache_clear()
    print(json.dumps(builds), file=_player().stdin, flush=True)
    return json.loads(_player().stdout.readline())


@cache
def _player():
    command = ["node", ROOT / "tests/support/reload.js"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(process.communicate)
    return process
