"""Packs a ROM's songs, in the first of three ways that suits it.

1. Together, sharing all they can, if they are always in view.
2. Each in a bank, with the instruments that they share in the fixed one. Only rows switch banks.
3. Each with instruments of its own, if those are too many to share or too large to keep fixed.
"""

from nes_pascal.assets.models.sound.module import MACRO_KINDS
from nes_pascal.assets.models.sound.songs import Instrument, Run, Song
from nes_pascal.assets.models.sound.tuning import NOTES, period_of, quarter_wave
from nes_pascal.assets.pack.shelf import MOST_KEPT_NEAR, Blob, Shelf, bank_symbol, packed_bytes
from nes_pascal.assets.pack.sound.commands import Op
from nes_pascal.assets.pack.sound.data import Data, table_prefixes, too_many
from nes_pascal.assets.pack.sound.song import CHOOSES, NAMES, SHORT_INSTRUMENT
from nes_pascal.cartridge.boards import Board
from nes_pascal.cartridge.timing import ANY
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location
from nes_pascal.diagnostics.overflow import Overflow, Shortage, User

MAX_SONGS, MAX_INSTRUMENTS = 254, 256
TURN = 0x80
SHORTER_SONG = "let it repeat more of its patterns, or split it into songs that play in turn"

Numbers = dict[Instrument, int]


def _macro(data: Data, run: Run) -> str:
    ending = [f">({{}}+{run.loop})", f"<({{}}+{run.loop})"] if run.loop >= 0 else [0]
    return data.shared([*(v & 0xFF for v in run.values), TURN, *ending]) if run.values else "0"


def _halves(labels: list[str]) -> list[str]:
    return [half + label for label in labels for half in "<>"]


def _shared_instruments(data: Data, instruments: Numbers) -> None:
    for kind in MACRO_KINDS:
        labels = [_macro(data, each.runs[kind]) for each in instruments]
        data.export_addresses(f"nes_macro_{{}}_{kind}", labels)
    data.export("nes_arpeggio_way", (each.arpeggio_way for each in instruments))


def _own_instruments(data: Data, song: Song) -> str:
    if len(song.instruments) > MAX_INSTRUMENTS:
        raise too_many(MAX_INSTRUMENTS, "instruments in one song", song)
    records = [
        data.shared([*_halves([_macro(data, run) for run in each.runs]), each.arpeggio_way])
        for each in song.instruments
    ]
    return data.shared(records, ".word")


def _pattern(codes: tuple[int, ...], numbers: list[int]) -> list[int]:
    values = []
    for code in codes:
        if code >= NAMES:
            values.append(numbers[code - NAMES])
        elif code >= CHOOSES:
            short = SHORT_INSTRUMENT + (number := numbers[code - CHOOSES])
            values += [short] if short <= 0xFF else [int(Op.INSTRUMENT), number]
        else:
            values.append(code)
    return values


def _song(data: Data, song: Song, shared: Numbers | None) -> str:
    """Gives the label of its record."""
    if shared is None:
        numbers, own = list(range(len(song.instruments))), [_own_instruments(data, song)]
    else:
        numbers, own = [shared[each] for each in song.instruments], []
    patterns = [data.shared(_pattern(codes, numbers)) for codes in song.patterns]
    orders = []
    for order in song.orders:
        back = [] if order.loop is None else [f"({{}}+{2 * order.loop})&$7FFF"]
        orders.append(data.shared([*(patterns[n] for n in order.patterns), *back], ".word"))
    return data.shared([*_halves(orders + own), *song.times])


def _blobs(
    songs: list[Song], shared: Numbers | None, together: Data | None
) -> tuple[list[str], list[Blob]]:
    """Also gives each song's record."""
    records, blobs = [], []
    for number, song in enumerate(songs):
        data = together or Data(f"song_{number}")
        records.append(_song(data, song, shared))
        blobs.append(Blob(f"song_{number}", "music", song.name, data.taken()))
    return records, blobs


def _numbered(songs: list[Song]) -> tuple[Numbers, Failure | None]:
    """Also says why one list cannot hold them, if so."""
    numbers: Numbers = {}
    for song in songs:
        for each in song.instruments:
            numbers.setdefault(each, len(numbers))
        if len(numbers) > MAX_INSTRUMENTS:
            hint = "leave `mapper` out: on a board with banks, each song can have that many"
            return numbers, too_many(MAX_INSTRUMENTS, "instruments", song, hint)
    return numbers, None


def _instrument_bytes(instruments: Numbers) -> int:
    _shared_instruments(data := Data("trial"), instruments)
    return packed_bytes(data.lines)


def _are_small(songs: list[Song], instruments: Numbers) -> bool:
    _, blobs = _blobs(songs, instruments, Data("trial"))
    size = sum(packed_bytes(blob.lines) for blob in blobs)
    return size + _instrument_bytes(instruments) <= MOST_KEPT_NEAR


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


def _pitches(data: Data, songs: list[Song], region: str) -> None:
    for console, prefix in table_prefixes(region).items():
        periods = [str(period_of(note, console)) for note in range(NOTES)]
        data.export_addresses(prefix + "period_{}", periods)
    routine = "nes_regional_period" if region == ANY else "nes_plain_period"
    data.lines += [f".import {routine}", f".export nes_period_of := {routine}"]
    depths = range(1 + max((song.vibrato_depth for song in songs), default=0))
    data.export("nes_vibrato", (value for depth in depths for value in quarter_wave(depth)))


def pack_songs(songs: list[Song], region: str, near: Data, shelf: Shelf) -> None:
    if len(songs) > MAX_SONGS:
        raise too_many(MAX_SONGS, "songs", songs[MAX_SONGS])
    numbers, refusal = _numbered(songs)
    is_far = shelf.switches_banks and bool(refusal or not _are_small(songs, numbers))
    has_own = refusal or (is_far and _instrument_bytes(numbers) > MOST_KEPT_NEAR)
    records, blobs = _blobs(songs, None if has_own else numbers, None if is_far else near)
    shelf.store("songs", blobs, is_hot=not is_far)
    near.export_addresses("nes_song_{}", records)
    if is_far:
        for song, blob in zip(songs, blobs, strict=True):
            _require_one_bank(song, packed_bytes(blob.lines), shelf.board)
        near.export("nes_song_bank", (bank_symbol(blob.label) for blob in blobs))
    if has_own:
        shelf.defines["OWN_INSTRUMENTS"] = 1
        shelf.needs_big_board = refusal.diagnostics if refusal else []
    else:
        _shared_instruments(near, numbers)
    _pitches(near, songs, region)
    shelf.lines += [*near.taken(), f".exportzp nes_songs = {len(songs)}"]
