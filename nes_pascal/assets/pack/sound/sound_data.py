"""Packs a ROM's sounds. Each voice is a blob, since even the longest fits any bank."""

from itertools import accumulate

from nes_pascal.assets.models.sound.songs import Sound
from nes_pascal.assets.pack.shelf import Blob, Shelf, bank_symbol
from nes_pascal.assets.pack.sound.data import Data, table_prefixes, too_many
from nes_pascal.assets.pack.sound.sample_data import SampleLabels

MAX_VOICES = 255
_REGISTERS = 4  # of each channel


def _requests(data: Data, sounds: list[Sound]) -> None:
    """What the main thread reads."""
    firsts = [0, *accumulate(len(sound.voices) for sound in sounds)]
    for count, sound in zip(firsts[1:], sounds, strict=True):
        if count > MAX_VOICES:
            raise too_many(MAX_VOICES, "channels of sounds", sound)
    data.export("nes_sound_voice", firsts[:-1])
    data.export("nes_voice_priority", (sound.priority for sound in sounds for _ in sound.voices))
    channels = (
        _REGISTERS * voice.channel + (voice is sound.voices[-1])
        for sound in sounds
        for voice in sound.voices
    )
    data.export("nes_voice_channel", channels)


def pack_sounds(sounds: list[Sound], region: str, samples: SampleLabels, shelf: Shelf) -> None:
    _requests(near := Data("sounds"), sounds)
    shelf.lines += near.taken()
    prefixes = table_prefixes(region)
    named = [
        (sound, tuple(voice.steps[console] for console in prefixes))
        for sound in sounds
        for voice in sound.voices
    ]
    size = sum(map(len, {steps for _, versions in named for steps in versions}))
    is_far = shelf.switches_banks and size > shelf.most_kept_near
    stored: dict[object, tuple[Blob, list[str]]] = {}
    voices = []
    for sound, versions in named:
        own = [samples[each] for each in sound.samples]
        if (key := (versions, *own)) not in stored:
            label = f"voice_{len(stored)}"
            data = Data(label) if is_far else near
            labels = [data.block(steps, samples=own) for steps in versions]
            stored[key] = Blob(label, "sounds", sound.name, data.taken()), labels
        voices.append(stored[key])
    shelf.store("sounds", [blob for blob, _ in stored.values()], is_hot=not is_far)
    for number, prefix in enumerate(prefixes.values()):
        near.export_addresses(prefix + "voice_{}", [labels[number] for _, labels in voices])
    if is_far:
        near.export("nes_voice_bank", (bank_symbol(blob.label) for blob, _ in voices))
    shelf.lines += [*near.taken(), f".exportzp nes_sounds = {len(sounds)}"]
