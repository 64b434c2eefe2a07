"""How freely placement spends room on speed."""

from typing import NamedTuple


class Policy(NamedTuple):
    """Shares are of the room that there is."""

    shared: float = 0.5  # of the fixed bank, for what many routines use
    quick_crossings: float = 1.0  # of what is then left of it
    cluster: float = 15 / 16  # of a bank; copies may take the rest
    routine: float = 7 / 8  # of a bank; a longer one is divided
    copies_tables: bool = True
    is_cramped: bool = False  # nothing stays in the fixed bank just for speed
    always_switches: bool = False  # for measuring a small game as if it were large
    scatters: bool = False  # for tests: use every bank, and split every long table

    @property
    def switches(self) -> bool:
        return self.is_cramped or self.always_switches or self.scatters


GENEROUS = Policy()
THRIFTY = Policy(shared=0, cluster=1, copies_tables=False)
