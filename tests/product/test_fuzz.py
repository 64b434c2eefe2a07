"""A short run of the fuzzer. `scripts/fuzz` is the long one."""

import pytest
from support.fuzz import trial
from support.fuzz.seeds import groups


@pytest.mark.parametrize("group", groups())
def test_the_seeds_are_valid(group):
    seeds = groups()[group][0][:: 8 if group == "programs" else 1]  # others build all of those
    assert [trial.outcome(seed.files) for seed in seeds] == [trial.ROM] * len(seeds)


def test_damaged_input_ends_in_a_rom_or_a_located_message():
    cases = [trial.case(number) for number in range(300)]
    assert {group for group, _ in cases} == set(groups())
    endings = {trial.outcome(files) for _, files in cases}
    assert trial.ROM in endings and len(endings) > 20


def test_a_hang_is_caught(monkeypatch):
    monkeypatch.setattr(trial, "MAX_SECONDS", 0.05)
    monkeypatch.setattr(trial, "_scan", lambda: all(each for each in iter(lambda: 1, 0)))
    with pytest.raises(trial.Hang):
        trial.outcome({})
