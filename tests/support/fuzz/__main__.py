"""The long run. A project that shows each different fault is left under build/fuzz/."""

import argparse
import resource
import sys
import time
import traceback
from collections import Counter

from support.fuzz.trial import ROM, Hang, case, outcome, signature, write
from support.roms import ROOT

MAX_MEMORY = 2 << 30

parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
parser.add_argument("--count", type=int, default=100_000, help="inputs (default: 100000)")
parser.add_argument("--first", type=int, default=0, help="the number of the first")
options = parser.parse_args()
resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
tried, built, codes, faults, slowest = Counter(), Counter(), set(), Counter(), (0, 0)
for number in range(options.first, options.first + options.count):
    group, files = case(number)
    tried[group] += 1
    began = time.process_time()
    try:
        codes.add(ending := outcome(files))
        built[group] += ending == ROM
    except (Exception, Hang) as error:
        faults[fault := signature(error)] += 1
        if faults[fault] == 1:
            write(files, folder := ROOT / "build" / "fuzz" / str(number))
            (folder / "fault.txt").write_text(traceback.format_exc(), errors="backslashreplace")
            print(f"{folder}: {fault}: {ascii(error)[:200]}", flush=True)
    slowest = max(slowest, (time.process_time() - began, number))
    if tried.total() % 5000 == 0:
        print(f"{tried.total()} inputs, {faults.total()} faults", flush=True)
for group, count in tried.most_common():
    print(f"{group:15}{count:8} inputs{built[group]:8} ROMs")
print(f"{tried.total()} inputs, {built.total()} ROMs, {len(codes - {ROM})} different error codes")
print(f"the slowest was number {slowest[1]}, with {slowest[0]:.1f} seconds")
print(f"{faults.total()} faults", *(f"{n:6} {fault}" for fault, n in faults.items()), sep="\n")
sys.exit(bool(faults))
