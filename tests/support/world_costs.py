"""Measures what statements add to each frame of a game with a world."""

from nes_pascal.banking.policy import GENEROUS
from nes_pascal.profile import sampler
from support.roms import Rom

GAME = """program P;
var X, Y, Turn: word; Hit: boolean;
procedure Update;
begin X := X + {across}; Y := Y + {down}; inc(Turn); {each} end;
begin
    X := {left}; Y := {top}; {setup};
    nes.show_world(worlds.w, X, Y); nes.on_update(Update); nes.run
end."""
SWITCHING = GENEROUS._replace(always_switches=True)


def game(world, each, speed=(0, 0), setup="", start=(160, 32), assets=None, **settings):
    text = GAME.format(
        across=speed[0], down=speed[1], each=each, setup=setup, left=start[0], top=start[1]
    )
    return Rom(text, {"worlds": {"w": world.entry}} | (assets or {}), **settings)


def cost(world, each, speed=(0, 0), frames=32, **settings):
    """Of each frame, beyond what it costs without those statements."""

    def cycles(statements, count):
        rom = game(world, statements, speed, **settings)
        return [own.cycles for own in sampler.sample(rom.image, rom.layout, [0] * count).frames[3:]]

    idle = min(cycles("", 5))
    return [own - idle for own in cycles(each, frames + 3)]
