// Paints tiles on a canvas, and says which one the pointer is over.

import { TILE } from "./video.js";

export const numbered = (tile) => `${tile} ($${tile.toString(16).toUpperCase().padStart(2, "0")})`;

// `draw` is given a function that paints one tile.
export function paint(canvas, video, draw) {
  const context = canvas.getContext("2d");
  const image = context.createImageData(canvas.width, canvas.height);
  const pixels = new Uint32Array(image.data.buffer);
  draw((tile, colors, left, top) => {
    for (let y = 0; y < TILE; y++) {
      for (let x = 0; x < TILE; x++) pixels[(top + y) * image.width + left + x] = colors[video.pixel(tile, x, y)];
    }
  });
  context.putImageData(image, 0, 0);
  return context;
}

// `onMove` is given a column and a row, or null when the pointer leaves.
export function followPointer(canvas, onMove) {
  const within = (offset, shown, size) => Math.max(0, Math.min(Math.floor((offset * size) / shown / TILE), size / TILE - 1));
  canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY }) =>
    onMove([within(offsetX, canvas.clientWidth, canvas.width), within(offsetY, canvas.clientHeight, canvas.height)]);
  canvas.onpointerleave = () => onMove(null);
}

export function outline(context, column, row) {
  context.strokeStyle = "#ff4fd8";
  context.strokeRect(TILE * column - 0.5, TILE * row - 0.5, TILE + 1, TILE + 1);
}
