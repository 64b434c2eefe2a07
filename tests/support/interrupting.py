"""Runs a banked ROM under py65, from noise, with an NMI on each instruction that changes banks."""

import random

from support.probe import Console

MOST_STEPS = 50_000_000


def switching_places(layout):
    """The crossings and the board's own routines."""
    spans = [
        (each.start, each.user.size) for each in layout.residents if each.user.kind == "far calls"
    ]
    spans += [
        (each.start, each.size) for module in layout.modules.board for each in module.segments
    ]
    return {
        place for start, size in spans if start >= 0x8000 for place in range(start, start + size)
    }


def run_interrupted(image, done, places, seed):
    """Until the byte at `done` is set. Gives the console, and how many of the places had an NMI.

    Each place has one when the main thread first gets there, and another when an NMI first does.
    More come at random, so that some fall on later passes.
    """
    console, choose = Console(image, dirty=seed + 1), random.Random(seed)
    cpu, place_of = console.cpu, console.mapper.place
    while not console.ctrl & 0x80:
        console.vblank_flag, console.vblank_start = True, cpu.processorCycles
        cpu.step()
    untried, levels, due = [set(places), set(places), ()], [], 0
    for step in range(MOST_STEPS):
        if console[done] and not levels:
            return console, len(places - untried[0])
        place, own = place_of(cpu.pc), untried[len(levels)]
        if place in own or (step >= due and not levels):
            if place in own:
                own.remove(place)
            levels.append((cpu.sp, cpu.pc, cpu.a, cpu.x, cpu.y))
            console.vblank_start = cpu.processorCycles
            cpu.nmi()
        assert console[cpu.pc], f"the CPU has run into a BRK at ${cpu.pc:04X}"
        cpu.step()
        if levels and cpu.sp == levels[-1][0]:
            assert (cpu.sp, cpu.pc, cpu.a, cpu.x, cpu.y) == levels.pop()
            due = step + choose.randint(1, 4000)
    raise AssertionError("the program never finished")
