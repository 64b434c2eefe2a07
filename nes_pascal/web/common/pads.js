// The keyboard and up to two gamepads, as the bits of two NES pads.

const [A, B, SELECT, START, UP, DOWN, LEFT, RIGHT] = [1, 2, 4, 8, 16, 32, 64, 128];
export const BITS = { A, B, SELECT, START, UP, DOWN, LEFT, RIGHT };
// By position, so that they are in the same place on every layout.
let keyBits = {
  KeyX: A, KeyZ: B, ShiftLeft: SELECT, ShiftRight: SELECT, Enter: START,
  ArrowUp: UP, ArrowDown: DOWN, ArrowLeft: LEFT, ArrowRight: RIGHT,
};
// The standard gamepad layout.
const BUTTONS = { 0: A, 1: A, 2: B, 3: B, 8: SELECT, 9: START, 12: UP, 13: DOWN, 14: LEFT, 15: RIGHT };
const TILT = 0.5;

let held = 0;
let tapped = 0; // a press that ends between two frames still counts for one

addEventListener("keydown", (event) => {
  if (!keyBits[event.code] || event.ctrlKey || event.metaKey || event.altKey) return;
  held |= keyBits[event.code];
  if (!event.repeat) tapped |= keyBits[event.code];
  event.preventDefault();
});
addEventListener("keyup", (event) => (held &= ~keyBits[event.code]));
addEventListener("blur", () => (held = 0));

export const forgetTaps = () => (tapped = 0);

// By each key's code, its bit. Those of the second pad are in the high byte.
export function useKeys(bits) {
  [keyBits, held, tapped] = [bits, 0, 0];
}

function gamepadBits(gamepad) {
  if (!gamepad) return 0;
  const [x = 0, y = 0] = gamepad.axes;
  const stick = (x < -TILT) * LEFT + (x > TILT) * RIGHT + (y < -TILT) * UP + (y > TILT) * DOWN;
  return gamepad.buttons.reduce((bits, button, n) => (button.pressed ? bits | BUTTONS[n] : bits), stick);
}

function gamepads() {
  try {
    return [...navigator.getGamepads()].filter(Boolean);
  } catch {
    return []; // the browser has none to offer, or a page around this one forbids them
  }
}

export function readPads() {
  const [first, second] = gamepads();
  const keys = held | tapped;
  forgetTaps();
  return [(keys & 255) | gamepadBits(first), (keys >> 8) | gamepadBits(second)];
}
