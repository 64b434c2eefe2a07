"""What the special constructs turn into. Programs cannot call these by name."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect

RUN = BuiltinDescriptor("run", (), "Starts rendering.", effect=Effect.WAITS)
LOAD_BACKGROUND = BuiltinDescriptor("load_background", (), "Fills nametable 0.")
CHECK_FAILED = BuiltinDescriptor("check_failed", (), "Halts on a red screen.")
NEXT_FRAME = BuiltinDescriptor(
    "next_frame", (), "Waits for a frame that has not been handled.", effect=Effect.WAITS
)
SHOW_CHANGES = BuiltinDescriptor(
    "show_changes", (), "Stands in for a wait in a loop that has none.", effect=Effect.WAITS
)
DEFAULT_SPRITE_PALETTE = BuiltinDescriptor(
    "default_sprite_palette", (), "Colours `set_sprite_zero`'s figure as NES Pascal 0.5 does."
)
CHECK_MESSAGE = BuiltinDescriptor(
    "check_message", (), "Names the text of the `assert` that is about to fail."
)
IS_FOREIGN = BuiltinDescriptor(
    "metasprite_is_foreign",
    (),
    "Nonzero if a frame or an animation is another asset's.",
    effect=Effect.NONE,
)
SCREEN_LACKS_CELL = BuiltinDescriptor(
    "screen_lacks_cell", (), "Nonzero if a cell is not meant for the screen that is showing."
)
