// Asks nes-pascal to make a test of a session. See live/recording.py for what is sent.

import { PRG_START } from "../../web/common/console.js";
import { PATIENCE } from "./machine.js";
import { IDLE } from "./take.js";
import { FRAME_RATE, MOST_STEPS } from "./timeline.js";

const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

// A stretch has some edits, and then frames with the same buttons.
function stretchesOf({ timeline, edits }) {
  const [steps, stretches] = [[], []];
  for (let step = timeline.lastStep; step; step = step.before) if (!step.isSetUp) steps.push(step);
  for (const { pads, edits, isLate = false } of steps.reverse()) {
    if (edits.length || String(pads) !== String(stretches.at(-1)?.pads)) stretches.push({ edits, pads, frames: 0 });
    Object.assign(stretches.at(-1), { frames: stretches.at(-1).frames + 1, isLate });
  }
  return edits.length ? [...stretches, { edits, pads: IDLE.pads, frames: 0, isLate: false }] : stretches;
}

function obstacle({ machine, timeline }) {
  if (machine.nes.crashed) return "The game has crashed. Rewind it, and try again.";
  if (!machine.hasBegun) return "The game has not reached nes.run yet.";
  if (timeline.lastStep.number <= MOST_STEPS) return "";
  const minutes = MOST_STEPS / FRAME_RATE / 60;
  return `A test starts where the game does, and that was over ${minutes} minutes ago. Press Reset, play, and try again.`;
}

// Gives a `recording`, or else a `refusal`. It finishes a late update first, whose variables are half changed.
export function record(session, name) {
  for (let n = 0; n < PATIENCE && !obstacle(session) && session.timeline.lastStep.isLate; n++) session.frame(IDLE.pads);
  const { machine, timeline, firstSaves } = session;
  if (obstacle(session)) return { refusal: obstacle(session) };
  const recording = {
    name,
    image: machine.rom.image,
    saves: firstSaves ? base64(firstSaves) : null,
    stretches: stretchesOf(session),
    memory: base64(machine.ram.subarray(0, PRG_START)),
    wasReloaded: Boolean(timeline.lastStep.wasReloaded),
  };
  return { recording };
}

// Gives the test's `path` and `text`, or else a `refusal`.
export async function send(recording) {
  try {
    const response = await fetch("tests", { method: "POST", body: JSON.stringify(recording) });
    return response.ok ? await response.json() : { refusal: `nes-pascal answered: ${await response.text()}` };
  } catch {
    return { refusal: "nes-pascal is not running. Start it again, and then press the button again." };
  }
}
