"""Packs a ROM's sounds. Each voice is a blob, since even the longest fits any bank."""

from itertools import accumulate

from nes_pascal.assets.models.sound.songs import Sound
from nes_pascal.assets.pack.shelf import MOST_KEPT_NEAR, Blob, Shelf, bank_symbol
from nes_pascal.assets.pack.sound.data import Data, table_prefixes, too_many

MAX_VOICES = 255


def _requests(data: Data, sounds: list[Sound]) -> None:
    """What the main thread reads."""
    lasts = list(accumulate(len(sound.voices) for sound in sounds))
    for count, sound in zip(lasts, sounds, strict=True):
        if count > MAX_VOICES:
            raise too_many(MAX_VOICES, "channels of sounds", sound)
    data.export("nes_sound_voice", [0, *lasts])
    data.export("nes_voice_priority", (sound.priority for sound in sounds for _ in sound.voices))
    data.export("nes_voice_channel", (voice.channel for sound in sounds for voice in sound.voices))


def pack_sounds(sounds: list[Sound], region: str, near: Data, shelf: Shelf) -> None:
    _requests(near, sounds)
    shelf.lines += near.taken()
    prefixes = table_prefixes(region)
    named = [
        (sound.name, tuple(voice.steps[console] for console in prefixes))
        for sound in sounds
        for voice in sound.voices
    ]
    size = sum(map(len, {steps for _, versions in named for steps in versions}))
    is_far = shelf.switches_banks and size > MOST_KEPT_NEAR
    stored: dict[tuple[bytes, ...], tuple[Blob, list[str]]] = {}
    for name, versions in named:
        if versions not in stored:
            label = f"voice_{len(stored)}"
            data = Data(label) if is_far else near
            labels = [data.shared(steps) for steps in versions]
            stored[versions] = Blob(label, "sounds", name, data.taken()), labels
    shelf.store("sounds", [blob for blob, _ in stored.values()], is_hot=not is_far)
    voices = [stored[versions] for _, versions in named]
    for number, prefix in enumerate(prefixes.values()):
        near.export_addresses(prefix + "voice_{}", [labels[number] for _, labels in voices])
    if is_far:
        near.export("nes_voice_bank", (bank_symbol(blob.label) for blob, _ in voices))
    shelf.lines += [*near.taken(), f".exportzp nes_sounds = {len(sounds)}"]
