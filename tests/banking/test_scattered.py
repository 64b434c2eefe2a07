"""Random programs give the same results when nearly every call and read is far.

For a long run, pass `--programs 5000`.
"""

from support.interrupting import run_interrupted, switching_places
from support.scattering import scattered

from nes_pascal.diagnostics import Failure


def test_no_nmi_disturbs_a_change_of_bank(program_seed):
    try:
        rom, expected = scattered(program_seed)
    except Failure as failure:  # its variables may outgrow a board without RAM, by chance
        assert failure.diagnostics[-1].code == "E5003"
        rom, expected = scattered(program_seed + 1_000_000)
    (done,) = (each.start for each in rom.layout.variables if each.name.endswith("Done"))
    console, tried = run_interrupted(rom.image, done, switching_places(rom.layout), program_seed)
    assert rom.variables(console.__getitem__).items() >= expected.items()
    assert tried or not rom.layout.far_uses
