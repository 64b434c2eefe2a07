// What the page shows. Users' text goes in only as text.

import { describe } from "./leaves.js";

export const element = (id) => document.getElementById(id);

const screen = element("screen").getContext("2d");
const picture = screen.createImageData(256, 240);
const words = new Uint32Array(picture.data.buffer);

export function drawPicture(pixels) {
  for (let n = 0; n < words.length; n++) words[n] = 0xff000000 | pixels[n];
  screen.putImageData(picture, 0, 0);
}

export function listVariables(state) {
  const rows = state.leaves.map((leaf) => {
    const row = document.createElement("tr");
    row.insertCell().textContent = leaf.path;
    row.insertCell();
    return row;
  });
  element("variables").replaceChildren(...rows);
}

export function showValues({ ram, rom: { state } }) {
  state.leaves.forEach((leaf, n) => {
    const [cell, text] = [element("variables").rows[n].cells[1], describe(ram, leaf, state)];
    if (cell.textContent !== text) cell.textContent = text;
  });
}

export function listRoms(names, chosen) {
  const options = names.map((name) => new Option(name, name, false, name === chosen));
  element("rom").replaceChildren(...options);
  document.title = chosen ? `${chosen} · nes-pascal` : "nes-pascal";
}

export function showErrors(text) {
  element("errors").textContent = text;
  element("errors").hidden = !text;
}

export function showConnection(isLive) {
  element("connection").textContent = isLive ? "Connected" : "Waiting for nes-pascal";
  element("connection").className = isLive ? "live" : "";
}

export const say = (text) => (element("status").textContent = text);
