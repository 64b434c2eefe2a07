"""All the assets of one ROM."""

from typing import NamedTuple

from nes_pascal.assets.models.data import Data
from nes_pascal.assets.models.screens import Screen
from nes_pascal.assets.models.sheets import Sheet
from nes_pascal.assets.models.sound.songs import Song, Sound
from nes_pascal.assets.models.sprites import SpriteAsset
from nes_pascal.assets.models.texts import Texts
from nes_pascal.assets.models.worlds import World


class Assets(NamedTuple):
    chr: bytes
    nametable: bytes
    collision_map: bytes
    sprites: dict[str, SpriteAsset]
    screens: dict[str, Screen]
    worlds: dict[str, World]
    sheets: dict[str, Sheet]
    texts: dict[str, Texts]
    data: dict[str, Data]
    music: dict[str, Song]
    sounds: dict[str, Sound]
    font: bytes
