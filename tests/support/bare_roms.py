"""Makes a ROM of a few lines of assembly, with no compiler or runtime in it."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

TIMINGS = {"ntsc": 0, "pal": 1, "dendy": 3}
EIGHT_KIB = 7  # as a header gives sizes of RAM
LAST_PAGE = 0xFF00  # every board starts with this mapped
PRG_BYTES = 0x8000

SOURCE = """
        .org {origin}
reset:  sei
        ldx #$FF
        txs
        bit $2002
.repeat 2               ; the PPU takes two frames to warm up
:       bit $2002
        bpl :-
.endrepeat
{main}
:       jmp :-
nmi:    {nmi}
        rti
        .res $FFFA - *
        .addr nmi, reset, reset
"""


def _header(mapper, battery, region):
    """NES 2.0, for 32 KiB of PRG-ROM and 8 KiB of CHR-RAM."""
    header = bytearray(b"NES\x1a\2".ljust(16, b"\0"))
    header[6:8] = (mapper & 15) << 4 | battery << 1, mapper & 0xF0 | 8
    header[10:13] = EIGHT_KIB << 4 if battery else 0, EIGHT_KIB, TIMINGS[region]
    return bytes(header)


def bare_rom(main, nmi="", *, mapper=0, battery=False, region="ntsc"):
    """`main` runs once, from the start of a vblank, and the NMI is off until it turns it on."""
    with TemporaryDirectory() as folder:
        source = SOURCE.format(origin=LAST_PAGE, main=main, nmi=nmi)
        Path(folder, "rom.s").write_text(source, encoding="utf-8")
        subprocess.run(["ca65", "rom.s"], cwd=folder, check=True)
        subprocess.run(["ld65", "-t", "none", "-o", "rom.bin", "rom.o"], cwd=folder, check=True)
        code = Path(folder, "rom.bin").read_bytes()
    return _header(mapper, battery, region) + code.rjust(PRG_BYTES, b"\xff")
