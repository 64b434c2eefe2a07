"""Says where a link has put things."""

from itertools import pairwise

from msgspec.structs import replace

from nes_pascal.build.link_parts import Fitted
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START, PRG_START, RAM_START
from nes_pascal.debuginfo.layout import Layout, Modules, Origin, Placed, Resident, Span, Usage
from nes_pascal.debuginfo.locals import lasting_locals, placed_locals
from nes_pascal.debuginfo.program import ProgramInfo, RoutineSymbol
from nes_pascal.debuginfo.state import Leaf, State, placed
from nes_pascal.debuginfo.worlds import WorldFacts

Addresses = dict[str, int]  # by label
Routines = list[tuple[int, RoutineSymbol]]  # each after its place


def layout_of(
    fitted: Fitted, program: ProgramInfo, addresses: Addresses, modules: Modules, worlds: WorldFacts
) -> Layout:
    cartridge = fitted.cartridge
    places = {
        each.label: cartridge.place_of(addresses[each.label], each.bank or 0)
        for each in fitted.written
    }
    residents = sorted(
        Resident(places[each.label], each.user) for each in fitted.written if each.user.size
    )
    routines = _routines(fitted, program, addresses | places)
    state = _state(program, addresses, worlds)
    return Layout(
        cartridge=cartridge,
        usage=Usage(
            sum(each.usage.rom for each in modules.all()),
            addresses["__RAM_LAST__"] - RAM_START,
            addresses["__ZP_LAST__"],
            addresses["__CARTRIDGE_RAM_LAST__"] - CARTRIDGE_RAM_START,
        ),
        variables=sorted(Placed(addresses[v.label], v.size, v.name) for v in program.variables),
        routines=sorted(Placed(place, each.size, each.name) for place, each in routines),
        parts=[
            Placed(addresses[each.label] + part.offset, part.size, f"{each.name}: {part.name}")
            for each in program.variables
            for part in each.parts
        ],
        features=program.features,
        state=state,
        locals=placed_locals(program, addresses, state["locals"]),
        cell_maps=worlds.cell_maps,
        constants=program.constants,
        origins=_origins(routines, residents, modules),
        lines=_lines(routines),
        modules=modules,
        stack=fitted.stack or program.stack,
        residents=residents,
        far_uses=list(fitted.far_uses),
    )


def _routines(fitted: Fitted, program: ProgramInfo, places: Addresses) -> Routines:
    """On a big board a routine may have grown or been divided, and shared lines may have gone."""
    if not fitted.written:
        return [(places[each.label], each) for each in program.routines]
    symbols, found = {each.label: each for each in program.routines}, []
    for part in fitted.written:
        if part.lines:
            routine, offsets = symbols[part.lines.routine], part.lines.offsets
            offsets = offsets if routine.is_shared else (0, *offsets)  # the line before goes on
            starts = zip(routine.lines[part.lines.first :], offsets, strict=False)
            lines = [replace(at, offset=offset) for at, offset in starts]
            found.append((places[part.label], replace(routine, size=part.user.size, lines=lines)))
    return found


def _origins(routines: Routines, residents: list[Resident], modules: Modules) -> list[Origin]:
    found = [
        Origin(segment.start, f"({module.name})")
        for module in modules.all()
        for segment in module.segments
        if segment.start >= PRG_START
    ]
    found += [Origin(each.start, f"({each.user.kind})") for each in residents]
    found += [
        Origin(place + at.offset, at.routine, f"{at.path}:{at.line}: {at.text}", each.name)
        for place, each in routines
        for at in each.lines
    ]
    return sorted(found, key=lambda origin: origin.start)


def _lines(routines: Routines) -> dict[str, list[Span]]:
    lines: dict[str, list[Span]] = {}
    for place, routine in routines:
        bounds = pairwise([*(at.offset for at in routine.lines), routine.size])
        for at, (start, end) in zip(routine.lines, bounds, strict=True):
            if end > start and not routine.is_shared:
                lines.setdefault(at.path, []).append(Span(place + start, end - start, at.line))
    return lines


def _state(program: ProgramInfo, addresses: Addresses, worlds: WorldFacts) -> State:
    leaves: list[Leaf] = []
    for variable in program.variables:
        leaves += placed(variable.leaves, addresses[variable.label])
    texts = {text: addresses[label] for text, label in program.texts.items()}
    symbols = {name: address for name, address in addresses.items() if name.startswith("nes_")}
    return {
        **program.state,
        "leaves": leaves,
        "locals": lasting_locals(program, addresses),
        "texts": texts,
        "symbols": symbols,
        "kinds": worlds.kinds,
        "levels": worlds.levels,
    }
