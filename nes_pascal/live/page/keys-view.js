// Lets the user choose a key for each button of both pads, and remembers the choice.

import { useKeys } from "../../web/common/pads.js";
import { element, make, recall, remember } from "./dom.js";

const BUTTONS = ["A", "B", "Select", "Start", "Up", "Down", "Left", "Right"]; // by their bits
const LISTED = [4, 5, 6, 7, 0, 1, 3, 2];
const MODIFIERS = ["Control", "Alt", "AltGraph", "Meta"];
const LABELS = { " ": "Space", ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

// A key's place on the keyboard, and what is printed on it.
const keyOf = (code, key = code) => ({ code, label: LABELS[key] ?? (key.length === 1 ? key.toUpperCase() : key) });
const USUAL = [
  keyOf("KeyX", "x"), keyOf("KeyZ", "z"), keyOf("ShiftLeft", "Shift"), keyOf("Enter"),
  ...["Up", "Down", "Left", "Right"].map((way) => keyOf(`Arrow${way}`)),
  ...BUTTONS.map(() => null),
];

const isKey = (key) => key === null || (typeof key?.code === "string" && typeof key.label === "string");
const stored = recall("keys");
let keys = Array.isArray(stored) && stored.length === USUAL.length && stored.every(isKey) ? stored : USUAL;
let asking = null; // the button that waits for its key

const buttons = USUAL.map((_, slot) => make("button", { id: `key-${slot}`, onclick: () => ask(slot) }));

function show(advice = "") {
  buttons.forEach((button, slot) => {
    button.textContent = slot === asking ? "Press a key…" : (keys[slot]?.label ?? "none");
    button.className = slot === asking ? "asking" : keys[slot] ? "" : "unused";
  });
  const entry = (slot) => (keys[slot] ? [make("kbd", {}, keys[slot].label)] : []);
  const group = (slots, name) => [make("span", {}, ...slots.flatMap(entry), name), " "];
  const named = LISTED.slice(4).filter((slot) => keys[slot]).flatMap((slot) => group([slot], BUTTONS[slot]));
  element("pad-keys").replaceChildren(...group(LISTED.slice(0, 4), "move"), ...named);
  element("key-advice").textContent = advice;
}

function ask(slot) {
  asking = slot;
  show("Esc leaves it as it is, and Delete takes its key away.");
}

function use(chosen) {
  [keys, asking] = [chosen, null];
  const bits = Object.fromEntries(keys.flatMap((key, slot) => (key ? [[key.code, 1 << slot]] : [])));
  useKeys({ ShiftLeft: bits.ShiftRight, ShiftRight: bits.ShiftLeft, ...bits });
  show();
}

function choose(chosen) {
  use(chosen);
  remember("keys", keys);
}

// A key that another button had changes places with this one's.
function answer(event, reserved) {
  const { code, key } = event;
  if (key === "Escape" || key === "Tab") return use(keys);
  if (!code || MODIFIERS.includes(key) || reserved.includes(key.toLowerCase())) {
    return show(`${keyOf(code, key).label} is one of the player's own keys. Press another.`);
  }
  const given = key === "Delete" ? null : keyOf(code, key);
  choose(keys.map((old, slot) => (slot === asking ? given : old?.code === code ? keys[asking] : old)));
}

export function startKeys(reserved) {
  const row = (bit) => make("tr", {}, make("th", { scope: "row" }, BUTTONS[bit]), ...[bit, bit + 8].map((slot) => make("td", {}, buttons[slot])));
  element("key-rows").append(...LISTED.map(row));
  element("usual-keys").onclick = () => choose(USUAL);
  addEventListener("pointerdown", () => asking !== null && use(keys));
  const listen = (event) => {
    if (asking === null) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    if (!event.repeat) answer(event, reserved);
  };
  addEventListener("keydown", listen, { capture: true });
  use(keys);
}
