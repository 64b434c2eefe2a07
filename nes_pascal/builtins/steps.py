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
