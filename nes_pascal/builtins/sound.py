"""Music and sounds."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, takes
from nes_pascal.types import BOOLEAN, BYTE, SONG, SOUND

TITLE = "Music and sounds"

PLAY_MUSIC = BuiltinDescriptor(
    "play_music", takes(s=SONG), "Starts a song from its beginning, at full volume."
)
STOP_MUSIC = BuiltinDescriptor("stop_music", (), "Ends the song.", bare=True)
PAUSE_MUSIC = BuiltinDescriptor(
    "pause_music", (), "Silences the song, and keeps its place.", bare=True
)
RESUME_MUSIC = BuiltinDescriptor("resume_music", (), "Lets a paused song go on.", bare=True)
# The NMI changes the answer, so the call is never merged with another or moved out of a loop.
MUSIC_PLAYING = BuiltinDescriptor(
    "music_playing",
    (),
    "Tells whether a song has started and not yet ended. A paused song counts.",
    result=BOOLEAN,
)
FADE_MUSIC = BuiltinDescriptor(
    "fade_music",
    takes(volume=BYTE, frames=BYTE),
    "Starts a fade to a volume from 0 to 15. Each step takes `frames` frames.",
)
MUSIC_VOLUME = BuiltinDescriptor(
    "music_volume", (), "Gives the volume that the music's fade has reached.", result=BYTE
)
MUSIC_CUE = BuiltinDescriptor(
    "music_cue",
    (),
    "Gives the song's latest cue since the last call, or 0 if there was none.",
    result=BYTE,
)
PLAY_SOUND = BuiltinDescriptor(
    "play_sound",
    takes(s=SOUND),
    "Plays a sound, except on channels where one of higher priority is playing.",
)
PLAY_JINGLE = BuiltinDescriptor(
    "play_jingle", takes(s=SOUND), "Plays a sound alone. The song waits, and then goes on."
)
