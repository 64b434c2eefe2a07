"""Writes the songs and sounds that one program uses as ca65 data."""

from collections.abc import Collection

from nes_pascal.assets.models.sound.songs import Song, Sound
from nes_pascal.assets.pack.shelf import Shelf
from nes_pascal.assets.pack.sound.data import Data
from nes_pascal.assets.pack.sound.music_data import pack_songs
from nes_pascal.assets.pack.sound.sound_data import pack_sounds
from nes_pascal.cartridge.timing import consoles_of


def pack_audio(
    songs: list[Song], sounds: list[Sound], features: Collection[str], region: str, shelf: Shelf
) -> None:
    near = Data("audio")
    if "music" in features:
        # A program that never starts a song has no use for the other consoles' pitches.
        own = region if "music_any_region" in features else consoles_of(region)[0]
        pack_songs(songs, own, near, shelf)
    if "sound_effects" in features or "sound_effects_any_region" in features:
        pack_sounds(sounds, region, near, shelf)
