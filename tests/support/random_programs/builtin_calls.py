"""Random calls of the builtins that have emitters. Each argument is a constant or a variable.

Every level must leave the same sum and the same picture.
"""

import random
import re

from support.roms import GARDEN, ROOT

ASSETS = GARDEN | {
    "screens": {"garden": ROOT / "assets/garden.png"},
    "worlds": {"cave": ROOT / "assets/garden.png"},
}
# A `<name>` stands for an argument: its constants, and then a variable that holds one of them.
ARGUMENTS = {
    "n": [
        "0",
        "1",
        "8",
        "100",
        "200",
        "250",
        "255",
        "Numbers[I]",
        "Numbers[3 - I]",
        "byte(I * 80)",
    ],
    "at": ["2", "9", "20", "I + 3"],
    "two": ["0", "1", "3", "I", "3 - I"],
    "pad": ["1", "1", "2", "1 + (I and 1)"],
    "button": ["nes.button_a", "nes.button_start", "nes.button_right", "byte(1 shl I)"],
    "color": ["$0F", "$21", "$16", "Colors[I]"],
    "on": ["true", "false", "odd(I)"],
    "sprite": ["One", "Several[I]", "Several[1]"],
    "rect": ["Rects[0]", "Rects[1]", "Rects[I]"],
}
PALETTES = [
    "set_background_color(<color>)",
    "set_background_palette(<two>, <color>, <color>, <color>, <color>)",
    "set_sprite_palette(<two>, <color>, <color>, <color>, <color>)",
    "set_background_palette_color(<two>, <two>, <color>)",
    "set_sprite_palette_color(<two>, <two>, <color>)",
]
PADS = [
    "?controller_down(<pad>, <button>)",
    "?controller_pressed(<pad>, <button>)",
    "?buttons_down(<pad>)",
    "?frame_rate()",
]
SPRITES = [
    "sprite_set_position(<sprite>, <n>, <n>)",
    "sprite_set_x(<sprite>, <n>)",
    "sprite_set_y(<sprite>, <n>)",
    "sprite_set_tile(<sprite>, <at>)",
    "sprite_set_palette(<sprite>, <two>)",
    "sprite_set_flip_horizontal(<sprite>, <on>)",
    "sprite_show(<sprite>)",
    "sprite_hide(<sprite>)",
    "sprite_bounds(<sprite>, <n>, <at>, 8, <n>, <rect>)",
    "sprite_bounds(<sprite>, 1, 2, 8, 6, <rect>)",
]
RECTANGLES = ["?collides(<rect>, <rect>)", "?point_in_rect(<n>, <n>, <rect>)"]
METASPRITES = [
    "metasprite_set_position(Figure, <n>, <n>)",
    "metasprite_show(Figure)",
    "metasprite_show(Figure); nes.metasprite_set_flip_vertical(Figure, <on>)",
    "metasprite_set_flip_horizontal(Figure, <on>)",
    "metasprite_bounds(Figure, <rect>)",
    "?metasprite_animation_finished(Figure)",
]
TILES = [
    "set_tile(<at>, <at>, <at>); nes.wait_frame",
    "set_scroll(<n>, <at>)",
    "?background_updates_overflowed()",
    "clear_background_update_overflow()",
    "?background_collision(<n>, <n>)",
]
TEXT = [
    "print(<at>, <at>, 'Hi')",
    "print_char(<at>, <at>, 'x')",
    "print_number(<at>, <at>, <n>, 3)",
    "clear_tiles(<at>, <at>, 2, 1)",
    "set_text_color($21); nes.print(<at>, <at>, 'Ho'); nes.print_char(<at>, 3, 'y')",
    "scroll_to(<n>, 0); nes.set_scroll(<n>, 0)",
    *TILES[2:],
]
WORLD = ["?camera_x", "follow(<n>, <n>)", "?world_solid(<n>, <n>)", "?world_width"]
SAVES = ["save(0, Sum)", "?load(0, Kept)", "erase_save(0)"]
# Each has what sets it up, what each frame ends with, and its calls.
SCENES = [
    ("", "", PALETTES + PADS + RECTANGLES + METASPRITES[-1:] + METASPRITES[1:2]),
    ("nes.load_background()", "", TILES + PALETTES + SAVES),
    ("nes.show_screen(screens.garden)", "", TEXT),
    ("One := nes.sprite_create(); nes.sprite_create_all(Several)", "", SPRITES + RECTANGLES),
    ("Figure := nes.metasprite_create(hero.stand_0)", "", METASPRITES + PADS + RECTANGLES),
    ("nes.show_world(worlds.cave, 0, 0)", "nes.draw(hero.stand_0, 50, 60, <on>)", WORLD),
]
DECLARATIONS = """var Done: boolean; Sum, Kept: word; I: byte; One: sprite; Figure: metasprite;
Several: array[0..3] of sprite; Rects: array[0..3] of nes_rect;
const Numbers: array[0..3] of byte = (5, 90, 131, 252);
Colors: array[0..3] of nes_color = ($01, $2A, $30, $14);
procedure Mix(N: word); begin Sum := word(Sum shl 1 + Sum shr 15) + N end;
procedure Finish; var Each: nes_rect; begin for Each in Rects do Mix(Each.x * 7 + Each.height) end;
"""


class CallingProgram:
    def __init__(self, seed):
        self.choose, self.files = random.Random(seed), {}
        setup, last, forms = SCENES[seed % len(SCENES)]
        early = self.calls(PALETTES + [each for each in forms if each in SPRITES + RECTANGLES], 4)
        late = self.calls(forms, self.choose.choice([0, 3, 8, 14]))
        # The callback has the last word on the colours, so it says the same each time.
        callback = re.sub(r"\bI\b", "2", self.calls(PALETTES[1:2], self.choose.randint(0, 1)))
        corners = "X := <n>; Y := <n>; Width := <n>; Height := 60"
        self.source = self.filled(
            f"program Calling; {DECLARATIONS} procedure Tick; begin {callback} end;\n"
            f"begin {setup}; {'nes.on_vblank(Tick);' * bool(callback)}\n"
            f"for I := 0 to 3 do with Rects[I] do begin {corners} end;\n"
            f"for I := 0 to 3 do begin {early} end; nes.run;\n"
            f"for I := 0 to 3 do begin {late}; {last}; nes.wait_frame end;\n"
            "Finish; Done := true end."
        )

    def calls(self, forms, count):
        chosen = self.choose.choices(forms, k=count)
        texts = (f"Mix(ord(nes.{e[1:]}))" if e[0] == "?" else f"nes.{e}" for e in chosen)
        return self.filled(";\n".join(texts))

    def filled(self, text):
        return re.sub(r"<(\w+)>", lambda found: self.choose.choice(ARGUMENTS[found[1]]), text)
