// The box in which a variable is given a new value.

import { element, keepKeys, make } from "./dom.js";
import { choicesOf, expectation, obstacle } from "./entries.js";
import { NOT_IN_USE } from "./leaves.js";

const MARGIN = 8;
const MOST_BUTTONS = 40;
const box = element("editor");
let opener = null; // the cell's element

export function closeEditor() {
  if (box.contains(document.activeElement)) opener.focus({ preventScroll: true });
  opener?.classList.remove("edited");
  box.hidden = true;
}

function placeBy(node) {
  const { left, top, bottom } = node.getBoundingClientRect();
  const fitsBelow = bottom + box.offsetHeight + MARGIN < innerHeight;
  box.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - box.offsetWidth - MARGIN))}px`;
  box.style.top = `${fitsBelow ? bottom : Math.max(MARGIN, top - box.offsetHeight)}px`;
}

function controls({ name, leaf, text }, state, edit) {
  const choices = choicesOf(leaf, state) ?? [];
  const hasButtons = choices.length > 0 && choices.length <= MOST_BUTTONS;
  const hint = make("p", { id: "hint", role: "status" }, hasButtons ? "" : `Type ${expectation(leaf, state)}, and press Enter.`);
  const input = make("input", { value: leaf.text ? text.slice(1, -1) : text, ariaLabel: name, spellcheck: false });
  const accept = (typed) => {
    if (edit(name, typed)) return closeEditor();
    hint.textContent = `${name} can only be ${expectation(leaf, state)}.`;
    hint.className = "refused";
  };
  input.addEventListener("keydown", ({ key }) => key === "Enter" && accept(input.value));
  const buttons = hasButtons ? choices.map(([choice]) => make("button", { onclick: () => accept(choice) }, choice)) : [];
  return [input, make("div", { className: "choices" }, ...buttons), hint];
}

export function openEditor(node, cell, state, edit) {
  closeEditor();
  const why = obstacle(cell.leaf) || (cell.text === NOT_IN_USE ? "Its variant is not in use. Change the record's tag first." : "");
  const content = why ? [make("p", { id: "hint" }, why)] : controls(cell, state, edit);
  box.replaceChildren(make("div", { className: "name" }, cell.name), ...content);
  [opener, box.hidden] = [node, false];
  node.classList.add("edited");
  placeBy(node);
  (why ? box : content[0]).focus({ preventScroll: true });
  content[0].select?.();
}

keepKeys(box, ({ key }) => key === "Escape" && closeEditor());
addEventListener("pointerdown", ({ target }) => box.hidden || box.contains(target) || closeEditor());
box.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && !box.contains(relatedTarget) && closeEditor());
