"""Refuses a program that outgrows the ROM, or could overrun the stack or the vblank."""

from nes_pascal.backend.drafts import Draft
from nes_pascal.backend.unit import Unit
from nes_pascal.cartridge.memory_map import STACK_BYTES
from nes_pascal.cartridge.shortages import most_rom, out_of_rom
from nes_pascal.cartridge.timing import VBLANK_CYCLES
from nes_pascal.diagnostics import Code, Failure, Position
from nes_pascal.diagnostics.overflow import Shortage, User, overflow
from nes_pascal.ir.directory import Directory
from nes_pascal.ir.model import Routine, Storage
from nes_pascal.runtime.features import Feature

RESERVED_STACK = 24  # for calls within the runtime, and two NMIs' worth of saved registers
# With a world, the vblank is shared out as runtime/core/turns.inc says.
TURN, MOST_TURNS = 17, 127
_SCROLLING = ("world", "status")
_AROUND_TURNS = 150  # of their cycles, those that are never another's
_USUAL_STEP = 285  # a column or a row of tiles


def check_stack(drafts: dict[Routine, Draft], directory: Directory, at: Position) -> int:
    """Gives the most bytes in use. Routines come callees first."""
    chains: dict[Routine, tuple[int, Routine | None]] = {}  # length, and the next link
    for routine, draft in drafts.items():
        callees = [*map(directory.routines.things.__getitem__, draft.routines), *routine.enters]
        deepest = max(callees, key=lambda called: chains[called][0], default=None)
        below = chains[deepest][0] if deepest else 0
        chains[routine] = max(below, -(-draft.pushes // 2)) + 1, deepest
    in_nmi = max((length for each, (length, _) in chains.items() if each.in_nmi), default=0)
    depth = chains[directory.program.entry][0] + in_nmi
    if (used := 2 * depth + RESERVED_STACK) <= STACK_BYTES:
        return used
    names: list[str] = []
    link: Routine | None = directory.program.entry
    while link and len(names) < 6:
        names.append(link.name)
        link = chains[link][1]
    room = (STACK_BYTES - RESERVED_STACK) // 2
    message = f"calls nest {depth} deep, and the stack has room for {room}"
    raise Failure.of(Code.CALLS_TOO_DEEP, at, message, f"the chain starts {' -> '.join(names)}")


def check_rom(unit: Unit, at: Position, mapper: str) -> None:
    """The link counts exactly, with all the assets. This spares it what can never fit."""
    if unit.rom_bytes > most_rom(mapper):
        users = [User("routines", each.code.name, each.size) for each in unit.listings]
        users += [User("constants", each.name, each.size) for each in unit.stored_tables]
        users += [User("data", each.key[-1], each.size) for each in unit.mentioned(Storage.ASSET)]
        raise out_of_rom(at, users, mapper, is_complete=False)


def spare_cycles(features: list[Feature], queue_size: int) -> int:
    """What the runtime leaves of a vblank for the callback."""
    return VBLANK_CYCLES - vblank_cycles(features, queue_size)


def _scrolling_cycles(features: list[Feature]) -> int:
    return sum(feature.vblank for feature in features if feature.name in _SCROLLING)


def lent_by_scrolling(features: list[Feature]) -> int:
    """What a world leaves to the others in a frame with an ordinary step."""
    return max(_scrolling_cycles(features) - _AROUND_TURNS - _USUAL_STEP, 0)


def shared_turns(features: list[Feature], queue_size: int, callback_cycles: int | None) -> int:
    """For a world and all that take turns with it. A callback without a bound keeps the rest."""
    spare = spare_cycles(features, queue_size)
    unused = 0 if callback_cycles is None else max(spare - callback_cycles, 0)
    return min((_scrolling_cycles(features) - _AROUND_TURNS + unused) // TURN, MOST_TURNS)


def spare_tiles(features: list[Feature], queue_size: int) -> int:
    """How much more drawing fits. Half of the time is left for a vblank callback."""
    cycles = max(VBLANK_CYCLES - sum(_least_cycles(features, queue_size).values()), 0)
    cycles //= 1 + any(feature.name == "vblank_callback" for feature in features)
    takers = [feature for feature in features if feature.vblank_per_tile]
    if lent := lent_by_scrolling(features):  # drawing then goes by what is left in each frame
        takers = [feature for feature in takers if feature.name != "drawing"]
        cycles += lent - sum(feature.vblank for feature in takers)
    per_tile = sum(feature.vblank_per_tile for feature in takers)
    return per_tile and cycles // per_tile


def _with_own_time(features: list[Feature]) -> list[Feature]:
    return [f for f in features if not f.takes_turns] if _scrolling_cycles(features) else features


def _least_cycles(features: list[Feature], queue_size: int) -> dict[str, int]:
    return {f.name: f.vblank + f.vblank_per_write * queue_size for f in _with_own_time(features)}


def vblank_shares(features: list[Feature], queue_size: int) -> dict[str, int]:
    tiles, least = spare_tiles(features, queue_size), _least_cycles(features, queue_size)
    own = {f.name: least[f.name] + f.vblank_per_tile * tiles for f in _with_own_time(features)}
    return {feature.name: own.get(feature.name, 0) for feature in features}


def vblank_cycles(features: list[Feature], queue_size: int) -> int:
    """At worst, without the callback's own."""
    return sum(vblank_shares(features, queue_size).values())


def check_vblank(features: list[Feature], queue_size: int, at: Position) -> None:
    if (cycles := vblank_cycles(features, queue_size)) > VBLANK_CYCLES:
        message = f"the NMI could take {cycles} cycles, and a vblank lasts {VBLANK_CYCLES}"
        per_write = sum(feature.vblank_per_write for feature in features)
        fitting = (VBLANK_CYCLES - sum(_least_cycles(features, 0).values())) // max(per_write, 1)
        queued = {feature.name for feature in features if feature.vblank_per_write}
        users = [
            User("queued writes" if name in queued else "runtime", name, share)
            for name, share in vblank_shares(features, queue_size).items()
        ]
        way_out = f"set `background_queue` to {fitting} or less"
        shortage = Shortage("vblank", "cycles", cycles, VBLANK_CYCLES, users)
        raise overflow(Code.VBLANK_OVERRUN, at, message, shortage, {"queued writes": way_out})
