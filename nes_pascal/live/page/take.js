// The last few seconds in which buttons were pressed. They stay however long the game then idles,
// and through any number of builds, so every replay starts from the same place.

import { FRAME_RATE } from "./timeline.js";

const LONGEST = 5 * FRAME_RATE;
const LEAD_IN = FRAME_RATE / 2;
const LEAD_OUT = FRAME_RATE;

export const IDLE = { pads: [0, 0], edits: [] };
export const isPressing = (pads) => pads.some(Boolean);

export class Take {
  // The timeline's last step has a button down.
  constructor(machine, timeline) {
    const recent = timeline.recent(LONGEST).filter(({ step }) => !step.isSetUp);
    const firstPress = recent.findIndex(({ step }) => isPressing(step.pads));
    const moments = recent.slice(Math.max(0, firstPress - LEAD_IN));
    this.machine = machine;
    this.state = moments[0].state;
    this.before = timeline.recent(moments.length + 1).at(-moments.length - 1)?.step ?? timeline.first;
    this.moves = moments.map(({ step: { pads, edits } }) => ({ pads, edits }));
    this.fullLength = this.moves.length + LEAD_OUT;
    this.laterEdits = []; // a replay makes them first, so that they can be tried out
  }

  addIdleFrame() {
    if (this.moves.length < this.fullLength) this.moves.push(IDLE);
  }
}
