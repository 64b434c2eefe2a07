// Carries the world that is showing, with its camera and its status bar. See runtime/world/.

import { Unsafe } from "./carrier.js";
import { carryCells, cellPairs, changesIn, changesSince, setCell } from "./carry-cells.js";
import { carryObjects } from "./carry-objects.js";
import { SCREEN_TILES } from "./machine.js";

const COLUMNS = 32;
const NAMETABLE_BYTES = 1024;
const ATTRIBUTE_COLUMNS = 8;

const wordsIn = ({ ram }, at) => [0, 2].map((n) => ram[at + n] | (ram[at + n + 1] << 8));
const isSame = (a, b) => String(a) === String(b);

// The engine sets these itself, and differently in each build.
function leaveToTheEngine({ before: { symbols }, start, now }, sizes) {
  for (const [symbol, size] of Object.entries(sizes).filter(([each]) => each in symbols)) {
    start.ram.set(now.ram.slice(symbols[symbol], symbols[symbol] + size), symbols[symbol]);
  }
}

// Which bits of a byte of the nametables belong to a bar of so many rows.
function barBits(offset, rows) {
  if (offset < SCREEN_TILES) return offset < COLUMNS * rows ? 0xff : 0;
  const firstRow = 4 * Math.floor((offset - SCREEN_TILES) / ATTRIBUTE_COLUMNS);
  return (firstRow < rows ? 0x0f : 0) | (firstRow + 2 < rows ? 0xf0 : 0);
}

// Leaves nothing that seems to have been drawn, except what the game has drawn in the bar. Only the
// first nametable is kept, since the two builds may mirror it differently.
function keepOnlyTheBar({ old, fresh, before: { symbols }, start, now }) {
  const rowsIn = (ram, own) => (ram[own.nes_world] || !ram[own.nes_screen] ? (ram[own.nes_status_rows] ?? 0) : 0);
  const rows = Math.min(rowsIn(now.ram, symbols), rowsIn(fresh.ram, fresh.symbols));
  const firstRows = rowsIn(start.ram, symbols);
  const first = old.atStartUp.tiles.slice();
  fresh.snapshot().tiles.subarray(0, NAMETABLE_BYTES).forEach((tile, offset) => {
    const isTile = offset < SCREEN_TILES;
    const bits = isTile && now.tiles[offset] === symbols.nes_status_dot ? 0 : barBits(offset, rows);
    const firstBits = barBits(offset, firstRows);
    const blank = isTile ? symbols.nes_status_blank : 0;
    start.tiles[offset] = (((first[offset] & firstBits) | (blank & ~firstBits)) & bits) | (tile & ~bits);
    now.tiles[offset] = (now.tiles[offset] & bits) | (tile & ~bits);
  });
  for (const each of [start, now]) each.tiles = each.tiles.subarray(0, NAMETABLE_BYTES);
}

function show(fresh, world, camera, target) {
  const { symbols, ram } = fresh;
  if (ram[symbols.nes_status_rows] % 2 && !fresh.rom.state.levels[world - 1].allowsOddBar) {
    throw new Unsafe("the status bar has an odd number of rows, and the new program never asks for that");
  }
  fresh.setWords("nes_scratch", camera);
  if (!fresh.call(symbols.nes_show_world, world)) throw new Unsafe("the world took too long to load");
  return () => {
    fresh.showScreens(ram[symbols.nes_screen], 0); // which draws the changed cells
    fresh.setWords("nes_camera_target", target);
    fresh.call(symbols.nes_aim_camera, 0);
  };
}

function noteNewNumbers({ before, after, notes }, pairs) {
  const handsOutCells = "nes_world_cell" in after.symbols || "nes_cell_of" in after.symbols;
  if (Object.entries(before.kinds).some(([name, number]) => (after.kinds[name] ?? number) !== number)) {
    notes.push("Kinds have new numbers, so those in your variables are out of date.");
  }
  if (handsOutCells && pairs.some(([from, to]) => from !== to)) {
    notes.push("Cells have new numbers, so those in your variables are out of date.");
  }
}

// Until the game shows a world itself, the one that the new set-up shows wins. So does that set-up's
// camera until the old one has moved, and so do the cells that it changes.
function carryLevel(carrier, world) {
  const { old, fresh, before, start, now } = carrier;
  const camera = before.symbols.nes_camera;
  const hasMoved = old.hasShownScreen || !isSame(wordsIn(start, camera), wordsIn(now, camera));
  const [view, symbols] = hasMoved ? [now, before.symbols] : [fresh, fresh.symbols];
  const [first, ownChanges] = old.hasShownScreen ? [[], []] : [changesIn(old, start.ram), changesIn(fresh)];
  const changes = changesSince(first, changesIn(old));
  const finish = show(fresh, world, wordsIn(view, symbols.nes_camera), wordsIn(view, symbols.nes_camera_target));
  const pairs = cellPairs(old.level.cells, fresh.level.cells);
  for (const { x, y, cell } of ownChanges) setCell(fresh, x, y, cell);
  carryCells(carrier, changes, pairs);
  carryObjects(carrier, old.level);
  noteNewNumbers(carrier, pairs);
  finish();
}

// The bar's height, which lasts while a screen shows too.
export function carryStatus(carrier) {
  carrier.carry("nes_status_rows");
  if ("nes_status_rows" in carrier.before.symbols) leaveToTheEngine(carrier, { nes_oam: 4 });
}

export function carryWorld(carrier) {
  const { old, fresh, before, now, numbers } = carrier;
  const shown = now.ram[before.symbols.nes_world];
  const world = numbers.world[shown];
  if (old.hasShownScreen) {
    if (!(world > 0 && "nes_world" in fresh.symbols)) throw new Unsafe(`world ${before.worlds[shown]} is no longer in the ROM`);
    carrier.loadAgain(now.ram[before.symbols.nes_screen], 0);
    carryLevel(carrier, world);
  } else if (shown && world === fresh.ram[fresh.symbols.nes_world]) {
    const colors = fresh.palette.slice();
    carryLevel(carrier, world);
    fresh.palette.set(colors);
  }
  leaveToTheEngine(carrier, { nes_scroll: 2, nes_scroll_page: 1 });
  keepOnlyTheBar(carrier);
}
