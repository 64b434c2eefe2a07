"""Converts one asset, as a manifest would describe it."""

import pytest

from nes_pascal.assets.models.data import Data
from nes_pascal.assets.models.screens import Screen
from nes_pascal.assets.models.sprites import SpriteAsset
from nes_pascal.build.messages import model_in
from nes_pascal.build.steps import warnings_in
from nes_pascal.diagnostics import Failure, render
from support.roms import convert


def converted(entry):
    return model_in(convert("screens", "s", entry)[0], Screen)


def converted_sprites(entry):
    return model_in(convert("sprites", "s", entry)[0], SpriteAsset)


def converted_data(entry):
    return model_in(convert("data", "s", entry)[0], Data)


def warnings(entry, kind="screens"):
    return render(warnings_in(convert(kind, "s", entry)[0]))


def refusal(entry, kind="screens"):
    with pytest.raises(Failure) as caught:
        convert(kind, "s", entry)
    return render(caught.value.diagnostics)
