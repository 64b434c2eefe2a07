"""Converts one asset, as a manifest would describe it."""

import json

import pytest

from nes_pascal.assets.models.screens import Screen
from nes_pascal.diagnostics import Failure, render
from support.roms import convert


def converted(entry):
    return Screen(*json.loads(convert("screens", "s", entry)[0]))


def refusal(entry, kind="screens"):
    with pytest.raises(Failure) as caught:
        convert(kind, "s", entry)
    return render(caught.value.diagnostics)
