"""What changes the whole picture."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, takes
from nes_pascal.types import BOOLEAN, BYTE, SCREEN, WORD

TITLE = "The whole picture"

SET_BRIGHTNESS = BuiltinDescriptor(
    "set_brightness",
    takes(level=BYTE),
    "From 0, which is black, to 4, which is normal. Stops a fade.",
    features=("palette_queue",),
)
FADE_TO = BuiltinDescriptor(
    "fade_to",
    takes(level=BYTE, frames=BYTE),
    "Starts a fade to that brightness, with so many frames for each step.",
    features=("palette_queue",),
)
FADING = BuiltinDescriptor(
    "fading",
    (),
    "Whether a fade is under way.",
    features=("palette_queue",),
    result=BOOLEAN,
    effect=Effect.NONE,
)
SET_RENDERING = BuiltinDescriptor(
    "set_rendering",
    takes(on=BOOLEAN),
    "Off shows only the backdrop. On first waits until everything is drawn.",
    effect=Effect.STALLS,
)
SHOW_SCREENS = BuiltinDescriptor(
    "show_screens",
    takes(first=SCREEN, second=SCREEN),
    "Like `show_screen`, and loads a second screen into the other nametable.",
    features=("palette_queue",),
    effect=Effect.STALLS,
)
SCROLL_TO = BuiltinDescriptor("scroll_to", takes(x=WORD, y=WORD), "Scrolls across both nametables.")
ROTATE_SPRITES = BuiltinDescriptor(
    "rotate_sprites",
    takes(on=BOOLEAN),
    "Makes more than eight sprites on a line flicker rather than vanish.",
)
