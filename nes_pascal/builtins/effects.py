"""What changes the whole picture."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, takes
from nes_pascal.types import BOOLEAN, BYTE, SCREEN, WORD

TITLE = "The whole picture"

SET_BRIGHTNESS = BuiltinDescriptor(
    "set_brightness",
    takes(level=BYTE),
    "Sets the brightness, from 0 (black) to 4 (normal), and stops any fade.",
    features=("palette_queue",),
)
FADE_TO = BuiltinDescriptor(
    "fade_to",
    takes(level=BYTE, frames=BYTE),
    "Starts a fade to a brightness from 0 to 4. Each step takes `frames` frames.",
    features=("palette_queue",),
)
FADING = BuiltinDescriptor(
    "fading",
    (),
    "Tells whether a fade is under way.",
    features=("palette_queue",),
    result=BOOLEAN,
    effect=Effect.NONE,
)
SET_RENDERING = BuiltinDescriptor(
    "set_rendering",
    takes(on=BOOLEAN),
    "Turns the picture off or on. Turning it on first waits until everything is drawn.",
    effect=Effect.STALLS,
)
SHOW_SCREENS = BuiltinDescriptor(
    "show_screens",
    takes(first=SCREEN, second=SCREEN),
    "Shows a screen, and loads a second one beside or below it to scroll to.",
    features=("palette_queue",),
    effect=Effect.STALLS,
)
SCROLL_TO = BuiltinDescriptor(
    "scroll_to", takes(x=WORD, y=WORD), "Scrolls to a position, in pixels, across both screens."
)
ROTATE_SPRITES = BuiltinDescriptor(
    "rotate_sprites",
    takes(on=BOOLEAN),
    "Makes more than eight sprites on a line flicker rather than vanish.",
)
