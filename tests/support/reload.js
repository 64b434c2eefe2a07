// For each line of input: plays one build, reloads into another, plays on, and prints what the game
// then holds. One process serves many tests, since the emulator is slow until it has warmed up.

import { createInterface } from "node:readline";
import * as jsnes from "jsnes";
import { capacityOf, countOf, describeElement, namedLeaves, tagsOf } from "../../nes_pascal/live/page/leaves.js";
import { Machine, PATIENCE } from "../../nes_pascal/live/page/machine.js";
import { reload } from "../../nes_pascal/live/page/reload.js";

globalThis.jsnes = jsnes;
const RIGHT = 128;

function describe(ram, leaf, state) {
  const [length, tags] = [countOf(leaf) / (leaf.text ? capacityOf(leaf) + 1 : 1), tagsOf(leaf, state)];
  return Array.from({ length }, (_, element) => describeElement(ram, { leaf, element, tags }, state)).join(", ");
}

function play(machine, frames, buttons) {
  machine.hold([buttons, 0]);
  for (let n = 0; n < frames; n++) machine.frame();
  const { state } = machine.rom;
  const values = namedLeaves(state).map((leaf) => [leaf.path, describe(machine.ram, leaf, state)]);
  const pixels = Buffer.from(Uint32Array.from(machine.pixels).buffer).toString("base64");
  return { values: Object.fromEntries(values), pixels };
}

for await (const line of createInterface({ input: process.stdin })) {
  const [before, after] = JSON.parse(line);
  const old = new Machine(before);
  play(old, 10, 0);
  for (let n = 0; n < PATIENCE && before.state.hasFrameLoop && !old.atStartUp; n++) play(old, 1, 0);
  play(old, 20, RIGHT);
  const earlier = play(old, 3, 0);
  const { machine, reason, tasks, notes } = reload(old, after);
  const later = play(machine, reason ? 10 : 1, 0);
  console.log(JSON.stringify({ reason, tasks, notes, earlier, later, last: play(machine, 30, RIGHT) }));
}
