"""Writes the songs and sounds that one program uses as ca65 data."""

from collections.abc import Collection
from typing import NamedTuple

from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.models.sound.songs import Song, Sound
from nes_pascal.assets.pack.shelf import Shelf
from nes_pascal.assets.pack.sound.music_data import pack_songs
from nes_pascal.assets.pack.sound.sample_data import pack_samples
from nes_pascal.assets.pack.sound.sound_data import pack_sounds
from nes_pascal.cartridge.timing import ANY, NTSC


class Audio(NamedTuple):
    songs: list[Song] | None  # None if the ROM has no player for them
    sounds: list[Sound] | None
    region: str

    @staticmethod
    def of(assets: Assets, use: AssetUse, features: Collection[str], region: str) -> "Audio":
        """A program that never starts a song or a sound does not ask which console it is in."""
        return Audio(
            [assets.music[name] for name in use.music] if "music" in features else None,
            [assets.sounds[name] for name in use.sounds] if "sound_effects" in features else None,
            NTSC if region == ANY and "region" not in features else region,
        )

    @property
    def everything(self) -> list[Song | Sound]:
        return [*(self.songs or ()), *(self.sounds or ())]

    @property
    def defines(self) -> dict[str, int]:
        """The driver's optional parts that they need, as runtime/sound/sound.inc lists them."""
        parts = {part for each in self.everything for part in each.needs}
        parts |= {"AT_50_HERTZ"} if self.region != NTSC else set()
        parts |= {"ANY_REGION"} if self.region == ANY else set()
        return dict.fromkeys(sorted(parts), 1)

    def pack(self, shelf: Shelf) -> None:
        shelf.defines |= self.defines
        samples = pack_samples(self.everything, shelf)
        if self.songs is not None:
            pack_songs(self.songs, self.region, samples, shelf)
        if self.sounds is not None:
            pack_sounds(self.sounds, self.region, samples, shelf)
