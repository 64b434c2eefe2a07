// The tabs beside the game. Only the one that is open is kept up to date.

import { showBackground } from "./background-view.js";
import { element } from "./dom.js";
import { showSprites } from "./sprites-view.js";
import { showTiles } from "./tiles-view.js";
import { showValues } from "./variables-view.js";

const PANELS = { variables: showValues, background: showBackground, tiles: showTiles, sprites: showSprites, keys: () => {} };
let [open, shown] = ["variables", null];

export function showPanel(machine) {
  shown = machine;
  PANELS[open](machine);
}

function choose(chosen) {
  open = chosen;
  for (const name of Object.keys(PANELS)) {
    element(`${name}-tab`).ariaSelected = String(name === open);
    element(`${name}-panel`).hidden = name !== open;
  }
  showPanel(shown);
}

for (const name of Object.keys(PANELS)) element(`${name}-tab`).onclick = () => choose(name);
