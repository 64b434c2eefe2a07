// The two tables of tiles, in whichever palette is chosen.

import { element, make, setText } from "./dom.js";
import { followPointer, numbered, outline, paint } from "./painting.js";
import { TILE } from "./video.js";

const ACROSS = 16;
const TABLES = [0, 1];
let [shown, pointed, chosen] = [null, null, null];

const asCss = (pixel) => `rgb(${pixel & 255} ${(pixel >> 8) & 255} ${(pixel >> 16) & 255})`;

const buttons = Array.from({ length: 8 }, (_, palette) => {
  const swatches = make("span", { className: "swatches" }, ...Array.from({ length: 4 }, () => make("i")));
  const onclick = () => {
    chosen = chosen === palette ? null : palette;
    showTiles(shown);
  };
  return make("button", { onclick }, swatches, `${palette < 4 ? "Background" : "Sprites"} ${palette % 4}`);
});
element("palettes").append(...buttons);

function showTable(video, table) {
  const { background, sprites } = video?.tables ?? {};
  const users = [background === table && "the background", sprites === table && "sprites"].filter(Boolean);
  const context = paint(element(`table-${table}`), video, (put) => {
    const colors = video?.colors(chosen ?? (background === table ? 0 : 4));
    for (let tile = 0; video && tile < 256; tile++) put(256 * table + tile, colors, TILE * (tile % ACROSS), TILE * Math.floor(tile / ACROSS));
  });
  if (pointed?.table === table) outline(context, ...pointed.place);
  setText(element(`table-${table}-use`), `Table ${table}${users.length ? `, for ${users.join(" and ")}` : ""}`);
}

export function showTiles(machine) {
  shown = machine;
  for (const table of TABLES) showTable(machine?.video, table);
  buttons.forEach((button, palette) => {
    button.ariaPressed = String(palette === chosen);
    button.querySelectorAll("i").forEach((swatch, n) => (swatch.style.background = machine ? asCss(machine.video.colors(palette)[n]) : ""));
  });
  const facts = pointed && `Tile ${numbered(pointed.place[0] + ACROSS * pointed.place[1])} of table ${pointed.table}`;
  setText(element("tile-facts"), facts ?? "Point at a tile to see its number.");
}

for (const table of TABLES) {
  followPointer(element(`table-${table}`), (place) => {
    pointed = place && { table, place };
    showTiles(shown);
  });
}
