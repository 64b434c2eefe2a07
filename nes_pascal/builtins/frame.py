"""Waiting for frames, and the steps that the special constructs turn into."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor
from nes_pascal.builtins.ids import BuiltinId
from nes_pascal.builtins.traits import BackendEmitter, Effect

FRAME_LOOP = (
    BuiltinDescriptor(
        BuiltinId.WAIT_FRAME,
        (),
        "Waits for the next NMI, then reads the pads and advances animations.",
        BackendEmitter.DRAW_THEN_CALL,
        effect=Effect.WAITS,
        bare=True,
    ),
)

STEPS = (
    BuiltinDescriptor(
        BuiltinId.RUN, (), "Starts rendering.", BackendEmitter.DRAW_THEN_CALL, effect=Effect.WAITS
    ),
    BuiltinDescriptor(BuiltinId.LOAD_BACKGROUND, (), "Fills nametable 0."),
    BuiltinDescriptor(BuiltinId.CHECK_FAILED, (), "Halts on a red screen."),
    BuiltinDescriptor(
        BuiltinId.NEXT_FRAME,
        (),
        "Waits for a frame that has not been handled.",
        BackendEmitter.DRAW_THEN_CALL,
        effect=Effect.WAITS,
    ),
    BuiltinDescriptor(
        BuiltinId.SHOW_CHANGES,
        (),
        "Stands in for a wait in a loop that has none.",
        BackendEmitter.DRAW,
        effect=Effect.WAITS,
    ),
)
