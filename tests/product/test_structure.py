"""Rules that hold for the repository as a whole."""

import pytest
import sizes


@pytest.mark.parametrize("name", sizes.CASES)
def test_ram_is_no_more_than_the_old_compiler_needs(name):
    usage = sizes.measure(name)[0].usage
    assert usage.ram + usage.zero_page <= sizes.CASES[name][1]
