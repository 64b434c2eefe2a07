"""Music and sounds."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, takes
from nes_pascal.builtins.ids import BuiltinId
from nes_pascal.types import BOOLEAN, SONG, SOUND

AUDIO = (
    BuiltinDescriptor(BuiltinId.PLAY_MUSIC, takes(s=SONG), "Starts a song from its beginning."),
    BuiltinDescriptor(BuiltinId.STOP_MUSIC, (), "Ends the song.", bare=True),
    BuiltinDescriptor(BuiltinId.PAUSE_MUSIC, (), "Silences it and keeps its place.", bare=True),
    BuiltinDescriptor(BuiltinId.RESUME_MUSIC, (), "Goes on from that place.", bare=True),
    # The NMI changes the answer, so the call is never merged with another or moved out of a loop.
    BuiltinDescriptor(
        BuiltinId.MUSIC_PLAYING,
        (),
        "Whether a song has started and not yet ended. A paused one counts.",
        result=BOOLEAN,
    ),
    BuiltinDescriptor(
        BuiltinId.PLAY_SOUND,
        takes(s=SOUND),
        "Starts a sound on each of its channels where none of higher priority is playing.",
    ),
)
