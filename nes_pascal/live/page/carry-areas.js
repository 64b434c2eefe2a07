// Carries cells, coloured text and the sign over. A new build may give them other tiles and palettes,
// so each 16x16 area is recognised by how it looks. See runtime/drawing/sheets.s and signs.s.

import { Unsafe } from "./carrier.js";
import { SCREEN_TILES } from "./machine.js";

const [COLUMNS, ROWS] = [32, 30];
const NAMETABLE_BYTES = 1024;
const LOOK_BYTES = 5;
const NO_LOOK = 1;
const IN_EVERY_AREA = 0x55;

const range = (length) => Array.from({ length }, (_, n) => n);
const isSame = (a, b) => String(a) === String(b);

// Where the area at an even column and row has its first tile and its palette.
export function areaAt(column, row) {
  const start = NAMETABLE_BYTES * (((column >> 5) & 1) + 2 * Math.floor(row / ROWS));
  const [x, y] = [column % COLUMNS, row % ROWS];
  const first = start + COLUMNS * y + x;
  return {
    places: [first, first + 1, first + COLUMNS, first + COLUMNS + 1],
    attribute: start + SCREEN_TILES + 8 * (y >> 2) + (x >> 2),
    shift: 2 * (y & 2) + (x & 2),
  };
}

function areasOf([left, top, width, height]) {
  const rows = range(height / 2).map((n) => top + 2 * n);
  return rows.filter((row) => row < 2 * ROWS).flatMap((row) => range(width / 2).map((n) => areaAt(left + 2 * n, row)));
}

// A look is four tiles and a palette.
const lookIn = (tiles, { places, attribute, shift }) => [...places.map((at) => tiles[at]), (tiles[attribute] >> shift) & 3];

function lookOn(machine, { places, attribute, shift }) {
  return [...places.map((at) => machine.tile(at)), (machine.tile(attribute) >> shift) & 3];
}

export function draw(machine, { places, attribute, shift }, look) {
  places.forEach((at, n) => machine.setTile(at, look[n]));
  machine.setTile(attribute, (machine.tile(attribute) & ~(3 << shift)) | (look[4] << shift));
}

// Of each cell and text colour, on the screen that is showing.
function looksOf(machine) {
  const { symbols, ram } = machine;
  return range(symbols.nes_sheet_cells ?? 0).map((cell) => {
    if (!machine.call(symbols.nes_find_look, cell)) throw new Unsafe("a cell could not be looked up");
    const look = [...ram.slice(symbols.nes_scratch, symbols.nes_scratch + LOOK_BYTES)];
    return look[4] === NO_LOOK ? undefined : [...look.slice(0, 4), look[4] & 3];
  });
}

const underSign = (symbols) => range(LOOK_BYTES).map((n) => symbols[`nes_under_${n}`]);

// Its rectangle, how each of its areas looks, and what each one covers.
function signIn({ ram, tiles }, symbols) {
  const box = "nes_sign" in symbols ? [...ram.slice(symbols.nes_sign, symbols.nes_sign + 4)] : [];
  if (!box[2]) return null;
  const areas = areasOf(box).slice(0, ram[symbols.nes_sign_saved]);
  const covered = areas.map(({ shift }, n) => {
    const look = underSign(symbols).map((run) => ram[run + n]);
    return [...look.slice(0, 4), (look[4] >> shift) & 3];
  });
  return { box, areas, looks: areas.map((area) => lookIn(tiles, area)), covered };
}

function putUp(machine, { box, areas, looks }) {
  const { symbols, ram } = machine;
  if (!(areas.length <= symbols.nes_sign_areas)) throw new Unsafe("the sign that was showing is now too large");
  areas.forEach((area, n) => {
    const look = lookOn(machine, area);
    underSign(symbols).forEach((run, byte) => (ram[run + n] = byte < 4 ? look[byte] : look[byte] * IN_EVERY_AREA));
    draw(machine, area, looks[n]);
  });
  ram.set(box, symbols.nes_sign);
  ram[symbols.nes_sign_saved] = areas.length;
}

// Gives the sign, and the tiles without it. The machine is left showing those.
function takeDown(machine, snapshot) {
  const sign = signIn(snapshot, machine.symbols);
  if (!sign) return [null, snapshot.tiles];
  snapshot.tiles.forEach((tile, at) => machine.setTile(at, tile));
  sign.areas.forEach((area, n) => draw(machine, area, sign.covered[n]));
  machine.ram[machine.symbols.nes_sign + 2] = 0;
  return [sign, machine.snapshot().tiles];
}

// Gives a function from an area's old look to its new one. `before` is how the old screen had the
// area, and `after` how the new one has.
function translator({ old, fresh, before: { cells: names }, numbers }, glyphs) {
  const [earlier, later] = [looksOf(old), looksOf(fresh)];
  const pairs = earlier.map((from, id) => ({ from, to: later[numbers.sheet_cell[id]], isCell: names[id].includes(".") }));
  const known = pairs.filter(({ from }) => from).reverse(); // so that the nameless blank comes last
  const cells = known.filter(({ isCell }) => isCell);
  const parts = cells.flatMap(({ from, to }) => (to ? range(4).map((n) => [from[n], to[n]]) : []));
  const tiles = new Map([...parts, ...glyphs]);
  return (look, before = [], after = []) => {
    const cell = cells.find(({ from }) => isSame(from, look));
    if (cell?.to) return cell.to;
    if (cell) throw new Unsafe("a cell that was on the screen is no longer in the ROM");
    const alike = known.filter(({ from, to }) => to && from[4] === look[4]);
    const color = alike.find(({ isCell }) => !isCell) ?? alike[0];
    const palette = look[4] === before[4] && !color ? after[4] : (color?.to ?? look)[4];
    return [...range(4).map((n) => (look[n] === before[n] ? after[n] : (tiles.get(look[n]) ?? look[n]))), palette];
  };
}

export const drawsAreas = ({ symbols }) => "nes_find_look" in symbols;

export function carryAreas(carrier, glyphs) {
  const { old, fresh, numbers } = carrier;
  const first = old.atStartUp;
  const translate = translator(carrier, glyphs);
  const [sign, now] = takeDown(old, carrier.now);
  const [firstSign, start] = old.hasShownScreen ? [null, carrier.start.tiles] : takeDown(old, first);
  const [freshSign, loaded] = takeDown(fresh, fresh.snapshot());
  for (const area of areasOf([0, 0, 2 * COLUMNS, 2 * ROWS]).filter(({ attribute }) => attribute < carrier.now.tiles.length)) {
    const [look, before] = [lookIn(now, area), lookIn(start, area)];
    if (!isSame(look, before)) draw(fresh, area, translate(look, before, lookIn(loaded, area)));
  }
  const isAsSetUp = isSame([sign?.box, sign?.looks], [firstSign?.box, firstSign?.looks]);
  const shown = isAsSetUp ? freshSign : sign && { ...sign, looks: sign.looks.map((look) => translate(look)) };
  if (shown) putUp(fresh, shown);
  for (const at of range(SCREEN_TILES)) carrier.set("nes_tile_shadow", at, fresh.tile(at));
  const [color, firstColor] = [carrier.now, first].map(({ ram }) => ram[old.symbols.nes_text_color]);
  if (color !== firstColor && numbers.sheet_cell[color] > 0) carrier.set("nes_text_color", 0, numbers.sheet_cell[color]);
}
