// The pad that is drawn on a touch screen. A finger may slide from one button to the next.

import { BITS } from "../common/pads.js";

const { A, B, SELECT, START, UP, DOWN, LEFT, RIGHT } = BITS;
const BUTTONS = { a: A, b: B, select: SELECT, start: START };
const REACH = 12; // pixels beyond a button's edge, so that one thumb can hold both A and B
const DEAD_ZONE = 0.1; // of the cross's width
const SLANT = 0.5; // a diagonal needs at least this much of its lesser direction

const box = (id) => document.getElementById(id).getBoundingClientRect();

function isOver(id, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = box(id);
  return x >= left - REACH && x <= right + REACH && y >= top - REACH && y <= bottom + REACH;
}

function directions({ clientX, clientY }) {
  const { left, top, width } = box("cross");
  const [x, y] = [(clientX - left) / width - 0.5, (clientY - top) / width - 0.5];
  const least = Math.max(DEAD_ZONE, SLANT * Math.abs(x), SLANT * Math.abs(y));
  return (x < -least) * LEFT + (x > least) * RIGHT + (y < -least) * UP + (y > least) * DOWN;
}

const buttonsUnder = (event) => Object.entries(BUTTONS).reduce((bits, [id, bit]) => bits | (isOver(id, event) * bit), 0);

export class TouchPad {
  constructor(area) {
    this.fingers = new Map();
    this.tapped = 0; // a touch that ends between two frames still counts for one
    // A laptop with a touch screen shows the pad only once that is used.
    area.classList.toggle("has-touch", matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && area.classList.add("has-touch"));
    area.addEventListener("pointerdown", (event) => {
      if (!area.classList.contains("has-touch")) return;
      // A thumb that began on the cross steers with it, however far it drifts.
      this.fingers.set(event.pointerId, { read: isOver("cross", event) ? directions : buttonsUnder });
      this.move(event);
      this.tapped |= this.held;
    });
    addEventListener("pointermove", (event) => this.move(event));
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, (event) => this.lift(event));
    area.addEventListener("contextmenu", (event) => this.fingers.size && event.preventDefault());
  }

  get held() {
    return [...this.fingers.values()].reduce((bits, finger) => bits | finger.bits, 0);
  }

  move(event) {
    const finger = this.fingers.get(event.pointerId);
    if (!finger) return;
    finger.bits = finger.read(event);
    this.show();
  }

  lift(event) {
    if (this.fingers.delete(event.pointerId)) this.show();
  }

  show() {
    for (const [id, bits] of Object.entries({ ...BUTTONS, cross: UP | DOWN | LEFT | RIGHT })) {
      document.getElementById(id).classList.toggle("held", Boolean(this.held & bits));
    }
  }

  read() {
    const bits = this.held | this.tapped;
    this.tapped = 0;
    return bits;
  }
}
