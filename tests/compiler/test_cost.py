"""Cycles and bytes are exact, so a change that costs more of either fails here."""

import re
import subprocess

import assembly_cycles
import pytest
from kernel_cycles import KERNELS, SEED, measure
from support.roms import BUTTONS, Rom, program

MOST = {  # cycles for speed, and bytes for size
    "flood": (45616, 291),
    "guards": (40151, 439),
    "jumpers": (103774, 511),
    "room": (104735, 351),
    "shots": (98583, 363),
    "well": (33683, 319),
}
PAGE_CROSSINGS = 1.02  # moving the code or its data changes a few


def checksum_in_free_pascal(kernel, folder):
    text = re.sub(r" absolute \$\w+", "", kernel.read_text())
    text = text.replace(":= SeedPort", f":= {SEED}").replace("nes.run", "writeln(ChecksumPort)")
    (folder / "p.pas").write_text(text)
    subprocess.run(["fpc", "-O-", "p.pas"], cwd=folder, capture_output=True, check=True)
    return int(subprocess.run([folder / "p"], capture_output=True, check=True).stdout)


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda path: path.stem)
def test_a_kernel_is_right_and_each_level_does_what_it_says(kernel, tmp_path):
    speed, size, none = (measure(kernel, goal) for goal in ("speed", "size", "none"))
    assert {speed.checksum, size.checksum, none.checksum} == {
        checksum_in_free_pascal(kernel, tmp_path)
    }
    assert max(size.size, speed.size) < none.size
    assert speed.cycles < min(size.cycles, none.cycles)
    assert speed.cycles <= MOST[kernel.stem][0] * PAGE_CROSSINGS
    assert size.size <= MOST[kernel.stem][1]


def test_none_keeps_every_statement_in_its_place():
    statements = ["A := 1", "B := A + 2", "A := 3", "C := B", "B := 0"]
    source = program("A, B, C: byte;", ";\n".join(statements))

    def quoted(level):
        lines = re.findall(r"; (\w :=.*);", Rom(source, {}, optimize=level).assembly)
        return list(dict.fromkeys(lines))

    assert quoted("none") == statements
    assert "A := 1" not in quoted("speed")


def test_arms_that_end_alike_share_their_ending():
    arms = "case Port of 1: Out := 5; 2: Out := 7; else Out := 9 end"
    rom = Rom(program("Port: byte absolute $0700; Out: byte;", "", arms), {})
    assert len(re.findall(r"st[axy] _Out", rom.assembly)) == 1
    for port, expected in enumerate((9, 5, 7, 9)):
        machine = Rom(
            program("Port: byte absolute $0700; Out: byte;", f"Port := {port}", arms), {}
        ).boot_quickly()
        assert machine.run_until()["Out"] == expected


@pytest.mark.parametrize("number", range(8))
def test_a_pad_is_read_as_far_as_the_last_button_that_is_tested(number):
    first, second = list(BUTTONS)[number], list(BUTTONS)[7 - number]
    tests = (
        f"One := nes.controller_down(1, nes.button_{first});"
        f"Two := nes.controller_down(2, nes.button_{second})"
    )
    rom = Rom(program("One, Two: boolean;", "", f"repeat nes.wait_frame; {tests} until false"), {})
    assert f"nes_pad_1_buttons = {number // 2 * 2 + 2}" in rom.assembly
    machine = rom.boot().run(8)
    for bit in range(16):
        machine.nes.controller = 1 << bit
        machine.nes.step(2)
        expected = 1 << bit == BUTTONS[first], 1 << bit == BUTTONS[second] << 8
        assert (machine["One"], machine["Two"]) == expected


@pytest.mark.parametrize(("name", "ratio"), [("sight", 1.25), ("sparks", 1.1), ("unpack", 2.1)])
def test_a_kernel_agrees_with_its_assembly_and_stays_near_it(name, ratio):
    (path,) = (each for each in assembly_cycles.KERNELS if each.stem == name)
    ours, theirs = (assembly_cycles.measure(path, by_hand=each) for each in (False, True))
    assert ours.checksum == theirs.checksum
    assert ours.cycles <= theirs.cycles * ratio
