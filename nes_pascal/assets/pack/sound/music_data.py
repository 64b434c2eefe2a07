"""Packs a ROM's songs: together if they are always in view, and otherwise each for any bank."""

from typing import NamedTuple

from nes_pascal.assets.models.sound.channels import CHANNELS
from nes_pascal.assets.models.sound.songs import Song
from nes_pascal.assets.models.sound.tuning import period_of
from nes_pascal.assets.pack.shelf import Blob, Shelf, bank_symbol, packed_bytes
from nes_pascal.assets.pack.sound.data import Data, table_prefixes, too_many
from nes_pascal.assets.pack.sound.sample_data import SampleLabels
from nes_pascal.assets.pack.sound.song import SHORTER_SONG
from nes_pascal.assets.pack.sound.timing import NO_PADS, pads_block
from nes_pascal.assets.pack.sound.tracks import idle_track
from nes_pascal.cartridge.boards import Board
from nes_pascal.diagnostics import Code, Diagnostic, Location
from nes_pascal.diagnostics.overflow import Overflow, Shortage, User

MAX_SONGS = 254


class _Packed(NamedTuple):
    blob: Blob
    record: str
    shapes: str
    hits: str


def _song(data: Data, song: Song, number: int, samples: SampleLabels, shelf: Shelf) -> _Packed:
    """A song that lacks a part of the driver that another needs is given an idle one."""
    labels, own = list[str](), [samples[each] for each in song.samples]
    for block in song.blocks:
        labels.append(data.block(block, labels, own))
    addresses = [labels[each] for each in song.tracks]
    if "SAMPLES" in shelf.defines and len(addresses) == len(CHANNELS):
        addresses.append(data.block(idle_track(0)))
    if "PADDED_ROWS" in shelf.defines:
        pads = song.pads
        addresses.append(data.block(pads_block([], NO_PADS, 0)) if pads is None else labels[pads])
    record = data.shared(addresses[::-1], ".word")
    blob = Blob(f"song_{number}", "music", song.name, data.taken())
    return _Packed(
        blob, record, labels[song.shapes], "0" if song.hits is None else labels[song.hits]
    )


def _require_one_bank(song: Song, size: int, board: Board) -> None:
    """One that is too large for the window may still fit the fixed bank."""
    if size > max(board.bank_room, board.fixed_room):
        message = (
            f"the song `{song.name}` takes {size} bytes, and must fit one bank;"
            f" those of `{board.name}` hold {board.bank_room}"
        )
        at = Location(song.path)
        failure = Overflow([Diagnostic(Code.TOO_MUCH_MUSIC_OR_SOUND, at, message, SHORTER_SONG)])
        users = [User("music", song.name, size)]
        failure.shortage = Shortage("room for one song", "bytes", size, board.bank_room, users)
        raise failure


def _periods(data: Data, songs: list[Song], region: str) -> None:
    """Only of the notes from the lowest to the highest that are played."""
    played = [note for song in songs if song.notes[1] >= 0 for note in song.notes] or [0]
    notes = range(min(played), max(played) + 1)
    for console, prefix in table_prefixes(region).items():
        for half, directive in (("low", ".lobytes"), ("high", ".hibytes")):
            label = f"{console}_periods_{half}"
            data.add(label, (period_of(note, console) for note in notes), directive)
            data.lines.append(f".export {prefix}period_{half} := {label} - {notes.start}")


def _lengths(songs: list[Song]) -> list[str]:
    """For the player, which keeps a song's place over a reload."""
    return [
        f".export nes_song_{number}_{name}_{half} = {value}"
        for number, song in enumerate(songs, 1)
        for name, frames in (("first_time", song.first_time), ("repeated", song.repeated))
        for half, value in zip(("high", "low"), divmod(frames, 0x10000), strict=True)
    ]


def pack_songs(songs: list[Song], region: str, samples: SampleLabels, shelf: Shelf) -> None:
    if len(songs) > MAX_SONGS:
        raise too_many(MAX_SONGS, "songs", songs[MAX_SONGS])
    near = Data("music")
    packed = [_song(near, song, number, samples, shelf) for number, song in enumerate(songs)]
    size = sum(packed_bytes(each.blob.lines) for each in packed)
    if is_far := shelf.switches_banks and size > shelf.most_kept_near:
        packed = [_song(Data(f"song_{n}"), song, n, samples, shelf) for n, song in enumerate(songs)]
        for song, each in zip(songs, packed, strict=True):
            _require_one_bank(song, packed_bytes(each.blob.lines), shelf.board)
        near.export("nes_song_bank", (bank_symbol(each.blob.label) for each in packed))
    shelf.store("songs", [each.blob for each in packed], is_hot=not is_far)
    near.export_addresses("nes_song_{}", [each.record for each in packed])
    near.export_addresses("nes_shapes_{}", [each.shapes for each in packed])
    if "SAMPLES" in shelf.defines:
        near.export_addresses("nes_hits_{}", [each.hits for each in packed])
    _periods(near, songs, region)
    shelf.lines += [*near.taken(), *_lengths(songs), f".exportzp nes_songs = {len(songs)}"]
