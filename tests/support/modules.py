"""Writes one small song as FamiTracker 0.4.6 saves it, and another as FamiStudio exports it."""

import struct

from support.audio import KICK, module, sample_lines

_HEAD = [
    "MACRO 0 3 1 2 0 : 15 9 7 2",
    "MACRO 1 0 -1 -1 1 : 60 50",
    "INST2A03 5 3 0 -1 -1 -1",
    *sample_lines(2, KICK),
    "KEYDPCM 5 3 1 2 14 1 0 33",
]
_ROWS = ["C#4 05 A 037 : : : 6-# 05 . V01 : C#3 05 . ...", "=== .. . F03 : : : --- .. . ..."]
SAME_AS_TEXT = module(_ROWS, "\n".join(_HEAD), speed=4, tempo=140)


def _ints(*values):
    return struct.pack(f"<{len(values)}i", *values)


def ftm(effect=10, patterns_version=5):
    """`effect` is the first cell's, by number."""
    keys = b"\0\0\xff" * 37 + bytes([3, 0x8E, 33]) + b"\0\0\xff" * 58
    instrument = _ints(1, 5) + b"\1" + _ints(5) + bytes([1, 3, 1, 0, 0, 7, 0, 0, 0, 0]) + keys
    macros = _ints(2, 3, 0) + b"\4" + _ints(1) + bytes([15, 9, 7, 2])
    macros += _ints(0, 1) + b"\2" + _ints(-1) + bytes([60, 50]) + _ints(2, 0, -1, 1)
    cells = {
        0: [(2, 4, 5, 10, effect, 0x37), (13, 0, 64, 16, 1, 3)],
        3: [(11, 1, 5, 16, 18, 1), (14, 0, 64, 16, 0, 0)],
        4: [(2, 3, 5, 16, 0, 0)],
    }
    patterns = b"".join(
        _ints(0, channel, 0, len(own))
        + b"".join(_ints(row) + bytes(cell) for row, cell in enumerate(own))
        for channel, own in cells.items()
    )
    blocks = [
        ("PARAMS", 6, b"\0" + _ints(5, 0, 0, 1, 4, 16, 32)),
        ("INFO", 1, bytes(96)),
        ("HEADER", 3, b"\0Caf\xe9\0" + bytes([0, 0, 1, 0, 2, 0, 3, 0, 4, 0])),
        ("INSTRUMENTS", 6, instrument + _ints(4) + b"Lead"),
        ("SEQUENCES", 6, macros),
        ("FRAMES", 3, _ints(1, 4, 140, 2) + bytes(5)),
        ("PATTERNS", patterns_version, patterns),
        ("DPCM SAMPLES", 1, b"\1\2" + _ints(1) + b"k" + _ints(len(KICK)) + KICK),
    ]
    body = (
        name.encode().ljust(16, b"\0") + _ints(version, len(data)) + data
        for name, version, data in blocks
    )
    return b"FamiTracker Module" + _ints(0x440) + b"".join(body) + b"END"


def famistudio(*notes, channel="Square1", song='NoteLength="4" Groove="4"', mode="FamiStudio"):
    """One pattern of three notes' length."""
    return "\n".join(
        [
            f'Project Version="4.3.0" TempoMode="{mode}" Name="A ""b"""',
            f'\tDPCMSample Name="Kick" Data="{KICK.hex()}"',
            '\tInstrument Name="Plain"',
            '\t\tDPCMMapping Note="C3" Sample="Kick" Pitch="14" Loop="False"',
            '\tInstrument Name="Lead"',
            '\t\tEnvelope Type="Volume" Length="5" Loop="1" Release="2" Values="15,10,6,3,0"',
            '\t\tEnvelope Type="DutyCycle" Length="1" Values="2"',
            '\tInstrument Name="Drop"',
            '\t\tEnvelope Type="Pitch" Length="2" Loop="1" Relative="True" Values="0,5"',
            '\tArpeggio Name="Octave" Length="2" Loop="0" Values="0,12"',
            f'\tSong Name="Tune" Length="1" LoopPoint="0" PatternLength="3" {song}',
            f'\t\tChannel Type="{channel}"',
            '\t\t\tPattern Name="Verse, cue 9"',
            *(f"\t\t\t\tNote {note}".replace("'", '"') for note in notes),
            '\t\t\tPatternInstance Time="0" Pattern="Verse, cue 9"',
        ]
    )
