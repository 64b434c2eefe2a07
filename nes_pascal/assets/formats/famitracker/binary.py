"""Reads a module as the tracker saves it, by writing the text that it would export.

A module is a list of blocks, each with a name, a version of its own and a size. Numbers take one
byte or four.
"""

from collections import defaultdict
from collections.abc import Callable

from nes_pascal.assets.formats.famitracker.module import malformed
from nes_pascal.assets.models.sound.channels import DPCM, NOISE
from nes_pascal.diagnostics import Code, Diagnostic, Failure, File, Location, Source

_ORIGINAL, _DN = b"FamiTracker Module", b"Dn-FamiTracker Module"
# By block, the versions that are read.
_VERSIONS = {"PARAMS": (3, 9), "HEADER": (3, 4), "SEQUENCES": (3, 6), "FRAMES": (3, 3)}
_VERSIONS |= {"PATTERNS": (3, 6), "INSTRUMENTS": (2, 8)}
_OF_FORKS = {"GROOVES", "DETUNETABLES", "BOOKMARKS", "PARAMS_EXTRA", "PARAMS_EMU", "JSON"}
_EFFECTS = "?FBDCE3?HI047PGZ12VYQRASXMHIJWHIJ"  # by number, and then one of these
_LATER_EFFECTS, _EFFECTS_OF_0_5 = "LOTZEZWHI=KN", "WHILOTZEZ"
_NAMES = ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"]
_RELEASE, _CUT, _ECHO = 13, 14, 15
_2A03, _VRC6, _VRC7, _FDS, _N163, _S5B = range(1, 7)
_HAS_N163 = 0x10
_BLANK = "... .. . ..."
_HINT = "open it in the tracker and save it again, or choose File > Export text"


class _Block:
    def __init__(self, path: str, name: str, version: int, data: bytes) -> None:
        self.path, self.name, self.version, self.data = path, name, version, data
        self.place = 0

    def damaged(self, problem: str) -> Failure:
        message = f"this module is damaged: its {self.name} block {problem}"
        return malformed(Location(self.path), message, _HINT)

    def take(self, count: int) -> bytes:
        if not 0 <= count <= len(self.data) - self.place:
            raise self.damaged("ends too soon")
        self.place += count
        return self.data[self.place - count : self.place]

    def byte(self) -> int:
        return self.take(1)[0]

    def signed(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little", signed=True)

    def below(self, limit: int) -> int:
        if not 0 <= (number := self.signed()) < limit:
            raise self.damaged(
                f"has {number} at byte {self.place - 4}, where the most is {limit - 1}"
            )
        return number

    def title(self) -> str:
        end = self.data.find(0, self.place)
        data = self.take(end + 1 - self.place if end >= 0 else -1)[:-1]
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
        return " ".join(text.split()).replace('"', '""')


def is_a_module(data: bytes) -> bool:
    return data.startswith((_ORIGINAL, _DN))


class Export:
    """`source` is the text. Each of its lines has a few words on where in the module it is from."""

    def __init__(self, file: File) -> None:
        self.path = file.path
        self.lines: list[tuple[str, str]] = []
        whole = _Block(file.path, "last", 0, file.data)
        is_dn = whole.take(len(_DN if file.data.startswith(_DN) else _ORIGINAL)) == _DN
        is_0_5 = whole.signed() >= 0x450 and not is_dn
        self.letters = _EFFECTS + (_EFFECTS_OF_0_5 if is_0_5 else _LATER_EFFECTS)
        self.channels = 0
        self.titles: list[str] = []
        self.columns: list[list[int]] = []  # by channel and song
        self.tracks: list[list[str]] = []  # each one's first lines
        # By song, pattern, row and channel.
        self.cells: dict[int, dict[int, dict[int, dict[int, str]]]] = defaultdict(dict)
        blocks = self._blocks(whole)
        self._add(f"# {'Dn-' * (is_dn or bool(_OF_FORKS & blocks.keys()))}FamiTracker module")
        for name, read in _READERS.items():
            if name in blocks:
                read(self, blocks[name])
            elif name in ("PARAMS", "HEADER", "FRAMES"):
                raise _Block(file.path, name, 0, b"").damaged("is missing")
        self._songs()
        self.source = Source(file.path, "\n".join(line for line, _ in self.lines).encode())

    def _blocks(self, whole: _Block) -> dict[str, _Block]:
        blocks = {}
        while whole.data[whole.place : whole.place + 3] != b"END":
            name = whole.take(16).partition(b"\0")[0].decode("latin-1")
            version = whole.signed()
            blocks[name] = _Block(self.path, name, version, whole.take(whole.signed()))
            oldest, newest = _VERSIONS.get(name, (version, version))
            if not oldest <= version <= newest:
                age = "older" if version < oldest else "newer"
                message = f"this module is from a tracker {age} than those that can be read"
                raise Failure.of(Code.UNKNOWN_FORMAT, Location(self.path), message, _HINT)
        return blocks

    def _add(self, line: str, place: str = "") -> None:
        self.lines.append((line, place))

    def relocated(self, diagnostic: Diagnostic) -> Diagnostic:
        """The user has no such text to look at."""
        at = diagnostic.location
        if place := self.lines[at.line - 1][1] if at.text else "":
            if at.text.startswith("ROW") and at.column > 1:
                place += f", channel {at.text[: at.column].count(':')}"
            diagnostic = diagnostic._replace(message=f"{diagnostic.message} ({place})")
        return diagnostic._replace(location=Location(self.path))

    def parameters(self, block: _Block) -> None:
        chips, self.channels, machine = block.byte(), block.below(33), block.signed()
        if block.version >= 7:
            is_custom, period = block.signed() == 1, block.signed()
            rate = round(1e6 / period) if is_custom and period else 0
        else:
            rate = block.signed()
        vibrato = block.signed()
        block.take(4 * (block.version >= 9) + 8 * (4 <= block.version <= 6))
        chips *= self.channels > DPCM + 1
        block.take(4 * (block.version >= 5 and bool(chips & _HAS_N163)))
        split = block.signed() if block.version >= 6 else 21
        for line in (f"EXPANSION {chips}", f"MACHINE {machine}", f"FRAMERATE {rate}"):
            self._add(line)
        self._add(f"VIBRATO {vibrato}")
        self._add(f"SPLIT {split}")
        if block.version == 8:
            self.tuning(block)

    def tuning(self, block: _Block) -> None:
        self._add(f"TUNING {block.byte()} {block.byte()}")

    def extras(self, block: _Block) -> None:
        self._add(f"LINEARPITCH {block.signed()}")
        if block.version >= 2:
            self.tuning(block)

    def detunings(self, block: _Block) -> None:
        self._add(f"DETUNE {block.byte()}")

    def header(self, block: _Block) -> None:
        self.titles = [block.title() for _ in range(block.byte() + 1)]
        size = 1 + len(self.titles)
        self.columns = [[n + 1 for n in block.take(size)[1:]] for _ in range(self.channels)]

    def _keys(self, block: _Block, instrument: int) -> None:
        is_sparse = block.version >= 7
        for place in range(block.below(97) if is_sparse else 96):
            octave, semitone = divmod(block.byte() if is_sparse else place, 12)
            sample, rate = block.take(2)
            level = max(block.signed(1), -1) if block.version >= 6 else -1
            if 0 < sample <= 64:
                key = f"{instrument} {octave} {semitone} {sample - 1}"
                self._add(f"KEYDPCM {key} {rate & 15} {rate >> 7} 0 {level}")

    def instruments(self, block: _Block) -> None:
        for _ in range(block.below(65)):
            number, kind = block.below(64), block.byte()
            if kind in (_2A03, _VRC6, _N163, _S5B):
                pairs = [block.take(2) for _ in range(block.below(6))]
                macros = [*(index if is_on else -1 for is_on, index in pairs), *[-1] * 5][:5]
            if kind == _2A03:
                self._add(
                    f"INST2A03 {number} {' '.join(map(str, macros))}", f"instrument {number:02X}"
                )
                self._keys(block, number)
            else:
                _skip_instrument(block, kind)
            block.take(block.signed())  # its name

    def macros(self, block: _Block) -> None:
        found, endings = {}, {}  # the second has each one's release point and setting
        for _ in range(block.below(641)):
            key, count, loop = (block.below(128), block.below(5)), block.byte(), block.signed()
            if block.version == 4:
                endings[key] = block.signed(), block.signed()
            found[key] = loop, [block.signed(1) for _ in range(count)][:253]
        every = [(number, kind) for number in range(128) for kind in range(5)]
        for key in {5: every, 6: list(found)}.get(block.version, []):
            endings[key] = block.signed(), block.signed()
        for (number, kind), (loop, values) in found.items():
            release, setting = endings.get((number, kind), (-1, 0))
            line = (
                f"MACRO {kind} {number} {loop} {release} {setting} : {' '.join(map(str, values))}"
            )
            self._add(line, f"macro {number}")

    def samples(self, block: _Block) -> None:
        for _ in range(block.byte()):
            number = block.byte()
            block.take(block.signed())  # its name
            data = block.take(block.below(0x8000))
            self._add(f"DPCMDEF {number} {len(data)}", f"sample {number}")
            self._add(f"DPCM : {data.hex(' ')}")

    def grooves(self, block: _Block) -> None:
        for _ in range(block.byte()):
            number, speeds = block.byte(), block.take(block.byte())
            self._add(
                f"GROOVE {number} {len(speeds)} : {' '.join(map(str, speeds))}", f"groove {number}"
            )
        songs = (str(n) for n, is_on in enumerate(block.take(block.byte()), 1) if is_on)
        self._add(f"USEGROOVE : {' '.join(songs)}")

    def frames(self, block: _Block) -> None:
        for title in self.titles:
            count, speed, tempo, rows = block.below(257), *(block.signed() for _ in range(3))
            order = [f"ORDER {n:02X} : {block.take(self.channels).hex(' ')}" for n in range(count)]
            self.tracks.append([f'TRACK {rows} {speed} {tempo} "{title}"', *order])

    def _cell(self, block: _Block, channel: int, columns: int) -> str:
        note, octave, instrument, volume = block.take(4)
        name = {0: "...", _RELEASE: "===", _CUT: "---", _ECHO: f"^-{octave % 10}"}.get(note, "???")
        if 1 <= note <= 12:
            is_noise = channel == NOISE
            name = (
                f"{(12 * octave + note - 1) % 16:X}-#"
                if is_noise
                else f"{_NAMES[note - 1]}{octave % 10}"
            )
        words = [
            name,
            f"{instrument:02X}" if instrument < 64 else "&&" if instrument == 255 else "..",
        ]
        words.append(f"{volume:X}" if volume < 16 else ".")
        for column in range(4 if block.version >= 6 else columns):
            effect = block.byte()
            value = block.byte() if effect or block.version < 6 else 0
            if column < columns:
                words.append(
                    f"{self.letters[effect : effect + 1] or '?'}{value:02X}" if effect else "..."
                )
        return " ".join(words)

    def patterns(self, block: _Block) -> None:
        while block.place < len(block.data):
            song, channel = block.below(len(self.titles)), block.below(self.channels)
            rows = self.cells[song].setdefault(block.below(256), {})
            for _ in range(block.below(257)):
                row = block.byte() if block.version >= 6 else block.below(256)
                cell = self._cell(block, channel, self.columns[channel][song])
                rows.setdefault(row, {})[channel] = cell

    def _songs(self) -> None:
        for song, lines in enumerate(self.tracks):
            for line in lines:
                self._add(line, f"song {song + 1}")
            for pattern, rows in sorted(self.cells[song].items()):
                self._add(f"PATTERN {pattern:02X}")
                for row, cells in sorted(rows.items()):
                    text = " : ".join(cells.get(n, _BLANK) for n in range(self.channels))
                    self._add(f"ROW {row:02X} : {text}", f"pattern {pattern:02X}, row {row:02X}")
        self._add("# End of export")


def _skip_instrument(block: _Block, kind: int) -> None:
    """What is left of one for an expansion chip."""
    if kind == _VRC7:
        block.take(12)
    elif kind == _FDS:
        block.take(64 + 32 + 12)
        for _ in range(3 if block.version > 2 else 2):
            block.take(block.byte() + 12)
    elif kind == _N163:
        size = block.below(241)
        block.take(4 + 4 * (block.version >= 8))
        block.take(size * block.below(65))
    elif kind not in (_VRC6, _S5B):
        raise block.damaged(f"has an instrument of the unknown kind {kind}")


_READERS: dict[str, Callable[[Export, _Block], None]] = {
    "PARAMS": Export.parameters,
    "PARAMS_EXTRA": Export.extras,
    "TUNING": Export.tuning,
    "DETUNETABLES": Export.detunings,
    "HEADER": Export.header,
    "INSTRUMENTS": Export.instruments,
    "SEQUENCES": Export.macros,
    "DPCM SAMPLES": Export.samples,
    "GROOVES": Export.grooves,
    "FRAMES": Export.frames,
    "PATTERNS": Export.patterns,
}
