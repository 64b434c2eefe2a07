"""Music and sounds."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, takes
from nes_pascal.types import BOOLEAN, SONG, SOUND

TITLE = "Music and sounds"

PLAY_MUSIC = BuiltinDescriptor("play_music", takes(s=SONG), "Starts a song from its beginning.")
STOP_MUSIC = BuiltinDescriptor("stop_music", (), "Ends the song.", bare=True)
PAUSE_MUSIC = BuiltinDescriptor("pause_music", (), "Silences it and keeps its place.", bare=True)
RESUME_MUSIC = BuiltinDescriptor("resume_music", (), "Goes on from that place.", bare=True)
# The NMI changes the answer, so the call is never merged with another or moved out of a loop.
MUSIC_PLAYING = BuiltinDescriptor(
    "music_playing",
    (),
    "Whether a song has started and not yet ended. A paused one counts.",
    result=BOOLEAN,
)
PLAY_SOUND = BuiltinDescriptor(
    "play_sound",
    takes(s=SOUND),
    "Starts a sound on each of its channels where none of higher priority is playing.",
)
