"""Whenever the power fails, a slot holds its old value or its new one, and the others stay.

py65 runs each operation and notes every state of the storage. Nestopia then starts from each.
"""

from functools import cache
from random import Random

import pytest
from support.saving import BOARDS, Exact, Quick, saver

from nes_pascal.cartridge.flash import ERASE_CYCLES, PROGRAM_CYCLES, Flash

NEIGHBOUR = [7] * 11


@cache
def rom_of(board, slots=3):
    """A save takes two blocks of battery RAM."""
    return saver("array[1..11] of word", mapper=board, save_slots=slots)


def value(number):
    return [number * 1000 + 21 * n for n in range(11)]


@pytest.fixture
def is_exhaustive(request):
    return request.config.getoption("--exhaustive")


def outcomes(rom, cuts, is_exhaustive):
    """What slot 1 holds after each, in order and without repeats."""
    found = []
    for number, kept in enumerate(cuts.values()):
        game = Quick(rom, kept)
        assert (game.load(0), game.load(2)) == (NEIGHBOUR, None)
        if (held := game.load(1)) not in found[-1:]:
            found.append(held)
        if is_exhaustive:
            assert Exact(rom, kept, number).save(1, value(9)).load(1) == value(9)
    return found


@pytest.mark.parametrize("earlier", range(4))
@pytest.mark.parametrize("board", BOARDS)
def test_a_cut_in_a_save(board, earlier, is_exhaustive):
    """The two copies take turns, and from the third save on there is an old one to replace."""
    if not is_exhaustive and earlier != {"mmc1": 1, "mmc3": 2, "unrom512": 2}[board]:
        pytest.skip("run with --exhaustive")
    game = Exact(rom_of(board)).save(0, NEIGHBOUR)
    for number in range(earlier):
        game.save(1, value(number + 1))
    cuts = game.note_cuts().save(1, value(5)).cuts
    assert len(cuts) > 20
    old = value(earlier) if earlier else None
    assert outcomes(rom_of(board), cuts, is_exhaustive) == [old, value(5)]


@pytest.mark.parametrize("board", BOARDS)
def test_a_cut_in_an_erase_never_brings_another_value(board, is_exhaustive):
    """It starts with two whole copies, as a cut in the last save can leave them."""
    rom, game = rom_of(board), Exact(rom_of(board)).save(0, NEIGHBOUR).save(1, value(1))
    states = game.note_cuts().save(1, value(2)).cuts.values()
    both = next(kept for kept in reversed(states) if Quick(rom, kept).load(1) == value(1))
    for start, held in [(both, value(1)), (game.kept, value(2))][: 1 + is_exhaustive]:
        erasing = Exact(rom, start).note_cuts()
        cuts = {None: erasing.kept} | erasing.erase(1).cuts
        assert outcomes(rom, cuts, is_exhaustive) == [held, None]


def test_a_cut_while_saves_move_out_of_the_way_of_variables(is_exhaustive):
    game = Exact(rom_of("mmc3", 6))
    for slot in (5, 4, 3):
        game.save(slot, value(slot))
    kept = game.save(0, NEIGHBOUR).save(1, value(1)).kept
    moving = Exact(rom_of("mmc3", 3), kept, notes_cuts=True)
    cuts = dict(list(moving.cuts.items())[:: 1 if is_exhaustive else 5])
    assert len(cuts) > 5
    assert outcomes(rom_of("mmc3", 3), cuts, is_exhaustive) == [value(1)]


def test_a_worn_out_sector_leaves_the_old_value():
    game = Exact(rom_of("unrom512")).save(1, value(1))
    chip = game.memory.mapper

    def stick_a_bit():
        if chip.work.start % 0x1000 == 20:
            chip.work = chip.work._replace(outcome=bytes([chip.work.outcome[0] ^ 4]))

    game.memory.on_change = stick_a_bit
    assert game.save(1, value(2)).load(1) == value(1)


class TestTheChip:
    UNLOCK = ((1, 0x9555, 0xAA), (0, 0xAAAA, 0x55))
    PROGRAM = (*UNLOCK, (1, 0x9555, 0xA0))
    ERASE = (*UNLOCK, (1, 0x9555, 0x80), *UNLOCK)

    @pytest.fixture
    def chip(self):
        self.now = 0
        return Flash(rom_of("unrom512").image, clock=lambda: self.now)

    def send(self, chip, *writes, wait=0):
        for bank, address, byte in writes:
            chip.write(0xC000, bank)
            chip.write(address, byte)
        self.now += wait

    def test_programming_only_clears_bits_and_erasing_sets_one_sector(self, chip):
        for address, byte in ((0x9000, 0xF3), (0x9000, 0x3F), (0xA000, 0)):
            self.send(chip, *self.PROGRAM, (30, address, byte), wait=PROGRAM_CYCLES)
        assert chip.read(0x9000) == 0x33
        self.send(chip, *self.ERASE, (30, 0x9ABC, 0x30), wait=ERASE_CYCLES)
        assert (chip.read(0x9000), chip.read(0xA000)) == (0xFF, 0)

    def test_a_wrong_command_and_one_that_comes_too_soon_do_nothing(self, chip):
        self.send(chip, *self.UNLOCK, (0, 0x9555, 0xA0), (30, 0x8000, 0), wait=PROGRAM_CYCLES)
        self.send(chip, *self.PROGRAM, (30, 0x8001, 0))
        self.send(chip, *self.PROGRAM, (30, 0x8002, 0), wait=PROGRAM_CYCLES)
        assert [chip.read(0x8000 + n) for n in range(3)] == [0xFF, 0, 0xFF]

    def test_a_busy_chip_gives_its_status_and_a_cut_leaves_noise(self, chip):
        self.send(chip, *self.PROGRAM, (30, 0x8000, 0))
        assert {chip.read(0xFFFA), chip.read(0xFFFA)} == {0x80, 0xC0}
        left = {chip.after_power_cut(Random(seed))[30 * 0x4000] for seed in range(9)}
        assert len(left) > 5
