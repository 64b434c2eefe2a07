// The four nametables, with the part that is on the screen left bright.

import { element, setText } from "./dom.js";
import { followPointer, numbered, outline, paint } from "./painting.js";
import { COLUMNS, HEIGHT, ROWS, TILE, WIDTH } from "./video.js";

const canvas = element("nametables");
let [shown, pointed] = [null, null];

function dimWhatIsNotShown(context, video) {
  const starts = new Map(video.linesShown().map(({ x, y }) => [y, x]));
  context.fillStyle = "#15171ca8";
  for (let y = 0; y < 2 * HEIGHT; y++) {
    if (!starts.has(y)) context.fillRect(0, y, 2 * WIDTH, 1);
    else for (const side of [-WIDTH, WIDTH]) context.fillRect(starts.get(y) + side, y, WIDTH, 1);
  }
}

function describe({ nametable, x, y, tile, palette }) {
  return `Nametable ${nametable}, column ${x}, row ${y}: tile ${numbered(tile)}, palette ${palette}`;
}

export function showBackground(machine) {
  shown = machine;
  const video = machine?.video;
  const context = paint(canvas, video, (put) => {
    if (!video) return;
    const [palettes, first] = [[0, 1, 2, 3].map((n) => video.colors(n)), 256 * video.tables.background];
    for (let row = 0; row < 2 * ROWS; row++) {
      for (let column = 0; column < 2 * COLUMNS; column++) {
        const { tile, palette } = video.background(column, row);
        put(first + tile, palettes[palette], TILE * column, TILE * row);
      }
    }
  });
  if (video) dimWhatIsNotShown(context, video);
  if (video && pointed) outline(context, ...pointed);
  setText(element("nametable-facts"), video && pointed ? describe(video.background(...pointed)) : "Point at a tile to see its number.");
}

followPointer(canvas, (place) => {
  pointed = place;
  showBackground(shown);
});
