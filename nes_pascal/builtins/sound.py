"""Music and sounds."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, takes
from nes_pascal.types import BOOLEAN, BYTE, SONG, SOUND

TITLE = "Music and sounds"

PLAY_MUSIC = BuiltinDescriptor(
    "play_music", takes(s=SONG), "Starts a song from its beginning, at full volume."
)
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
FADE_MUSIC = BuiltinDescriptor(
    "fade_music",
    takes(volume=BYTE, frames=BYTE),
    "Starts a fade to that volume, from 0 to 15, with so many frames for each step.",
)
MUSIC_VOLUME = BuiltinDescriptor(
    "music_volume", (), "The volume that a fade has reached.", result=BYTE
)
MUSIC_CUE = BuiltinDescriptor(
    "music_cue",
    (),
    "The song's latest cue since the last call, or 0 if it has given none.",
    result=BYTE,
)
PLAY_SOUND = BuiltinDescriptor(
    "play_sound",
    takes(s=SOUND),
    "Starts a sound on each of its channels where none of higher priority is playing.",
)
PLAY_JINGLE = BuiltinDescriptor(
    "play_jingle", takes(s=SOUND), "Plays a sound alone. The song waits, and then goes on."
)
