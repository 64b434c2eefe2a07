"""Text, runs and rectangles of tiles, and what changes the whole picture."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, takes
from nes_pascal.builtins.ids import BuiltinId
from nes_pascal.builtins.traits import BackendEmitter, Effect, SemanticHook
from nes_pascal.types import ANY_ARRAY, BOOLEAN, BYTE, CHAR, OPEN_STRING, SCREEN, WORD, Type


def _draws(
    id_: BuiltinId, summary: str, emitter: BackendEmitter = BackendEmitter.CALL, **rest: Type
) -> BuiltinDescriptor:
    parameters = takes(x=BYTE, y=BYTE, **rest)
    return BuiltinDescriptor(
        id_, parameters, summary, emitter, ("drawing",), hook=SemanticHook.DRAW
    )


DRAWING = (
    _draws(BuiltinId.PRINT, "Prints a string.", text=OPEN_STRING),
    _draws(BuiltinId.PRINT_CHAR, "Prints one character.", BackendEmitter.GLYPHS, c=CHAR),
    _draws(
        BuiltinId.PRINT_NUMBER,
        "Prints in decimal, with spaces before it. Only the last digits show if it is too wide.",
        BackendEmitter.NUMBER,
        value=WORD,
        width=BYTE,
    ),
    _draws(
        BuiltinId.PRINT_DIGITS,
        "The same, with zeros before it.",
        BackendEmitter.NUMBER,
        value=WORD,
        width=BYTE,
    ),
    _draws(
        BuiltinId.DRAW_TILES,
        "Draws an array as a run, or its rows as a rectangle.",
        tiles=ANY_ARRAY,
    ),
    _draws(BuiltinId.FILL_TILES, "Fills a rectangle.", width=BYTE, height=BYTE, tile=BYTE),
    _draws(
        BuiltinId.CLEAR_TILES,
        "Fills a rectangle with spaces.",
        BackendEmitter.GLYPHS,
        width=BYTE,
        height=BYTE,
    ),
    _draws(BuiltinId.DRAW_ATTRIBUTE, "Writes an attribute byte; x and y are 0..15.", value=BYTE),
    BuiltinDescriptor(
        BuiltinId.DRAWING,
        (),
        "Whether some of that is not yet on the screen.",
        features=("drawing",),
        result=BOOLEAN,
        effect=Effect.NONE,
    ),
)

SCREEN_EFFECTS = (
    BuiltinDescriptor(
        BuiltinId.SET_BRIGHTNESS,
        takes(level=BYTE),
        "From 0, which is black, to 4, which is normal. Stops a fade.",
        hook=SemanticHook.BRIGHTNESS,
        features=("palette_queue",),
    ),
    BuiltinDescriptor(
        BuiltinId.FADE_TO,
        takes(level=BYTE, frames=BYTE),
        "Starts a fade to that brightness, with so many frames for each step.",
        hook=SemanticHook.BRIGHTNESS,
        features=("palette_queue",),
    ),
    BuiltinDescriptor(
        BuiltinId.FADING,
        (),
        "Whether a fade is under way.",
        features=("palette_queue",),
        result=BOOLEAN,
        effect=Effect.NONE,
    ),
    BuiltinDescriptor(
        BuiltinId.SET_RENDERING,
        takes(on=BOOLEAN),
        "Off shows only the backdrop. On first waits until everything is drawn.",
    ),
    BuiltinDescriptor(
        BuiltinId.SHOW_SCREENS,
        takes(first=SCREEN, second=SCREEN),
        "Like `show_screen`, and loads a second screen into the other nametable.",
        features=("palette_queue",),
        hook=SemanticHook.SCREEN_PAIR,
    ),
    BuiltinDescriptor(
        BuiltinId.SCROLL_TO, takes(x=WORD, y=WORD), "Scrolls across both nametables."
    ),
    BuiltinDescriptor(
        BuiltinId.ROTATE_SPRITES,
        takes(on=BOOLEAN),
        "Makes more than eight sprites on a line flicker rather than vanish.",
        BackendEmitter.ROTATION,
    ),
)
