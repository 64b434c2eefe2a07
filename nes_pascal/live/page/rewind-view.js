// The slider through the last half minute, and the button and key that wind it back.

import { element, setText } from "./dom.js";
import { FRAME_RATE } from "./timeline.js";

const TAP_MILLISECONDS = 250; // a shorter press goes back one frame
let heldSince = null;

export const isRewindHeld = () => heldSince !== null;
export const isWindingBack = () => isRewindHeld() && performance.now() - heldSince > TAP_MILLISECONDS;

// Gives the function that the key calls as it goes down.
export function startRewind({ key, stepBack, seek }) {
  const release = () => (heldSince = null);
  const press = () => {
    heldSince = performance.now();
    stepBack();
  };
  element("rewind").onpointerdown = ({ button }) => button === 0 && press();
  element("rewind").onclick = ({ detail }) => detail === 0 && stepBack(); // from the keyboard
  element("position").oninput = ({ target }) => seek(target.valueAsNumber);
  for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, release);
  addEventListener("keyup", (event) => event.key === key && release());
  return press;
}

export function showPosition(timeline) {
  const [position, length] = [timeline?.position ?? 0, timeline?.moments.length ?? 0];
  Object.assign(element("position"), { max: length, value: position, disabled: length < 2 });
  setText(element("time"), position < length ? `−${((length - position) / FRAME_RATE).toFixed(2)} s` : "Now");
}
