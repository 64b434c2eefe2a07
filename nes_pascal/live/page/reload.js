// Carries a running game into a new build of itself.
//
// The new ROM runs its own set-up. Whatever the old game has changed since its set-up is then laid
// over that. So new variables, new art and edited start-up values all show, and play is kept.
//
// That set-up finds the saved games that the old one found, and the latest are put in afterwards.

import { Carrier, Unsafe } from "./carrier.js";
import { carryGlobals } from "./carry-globals.js";
import { carryRuntime } from "./carry-runtime.js";
import { carryTasks } from "./carry-tasks.js";
import { checkCopiedTiles } from "./copied-tiles.js";
import { Machine, PATIENCE } from "./machine.js";

function carrySaves(old, fresh) {
  if (!fresh.saves) fresh.firstBattery = old.battery;
  else if (old.saves && !fresh.takeSaves(old.battery)) throw new Unsafe("the saved games took too long to move");
}

// Gives the machine to go on with and, if that has started afresh, why; or else which tasks have.
// The old build runs an update with `pads`. If `updates` is 2, the new has run one with `nextPads`.
export function reload(old, rom, sampleRate, pads = [0, 0], nextPads = pads) {
  try {
    if (!rom.state.hasFrameLoop || !old.rom.state.hasFrameLoop) {
      throw new Unsafe("the program is not driven by nes.on_update");
    }
    old.onSample = null;
    old.hold(pads); // settling runs one more update
    if (old.nes.crashed || !old.settle(PATIENCE)) {
      throw new Unsafe("the game had stopped, or was in a loop of its own");
    }
    const fresh = new Machine(rom, sampleRate, old.firstBattery);
    if (!fresh.settle(PATIENCE)) {
      throw new Unsafe("the main block goes on for more than a second");
    }
    carrySaves(old, fresh);
    old.atStartUp = structuredClone(old.atStartUp); // carrying marks it up, and a replay needs it again
    const carrier = new Carrier(old, fresh);
    carryGlobals(carrier);
    carryTasks(carrier);
    carryRuntime(carrier);
    checkCopiedTiles(carrier);
    const updates = fresh.isAboutToWait ? 1 : 2;
    fresh.hold(nextPads);
    fresh.frame(); // this one still shows the start-up sprites and colours
    return { machine: fresh, reason: "", updates, tasks: [...carrier.restartedTasks], notes: carrier.notes };
  } catch (error) {
    const reason = error instanceof Unsafe ? error.message : `the emulator said: ${error.message}`;
    return { machine: new Machine(rom, sampleRate, old.battery), reason };
  }
}
