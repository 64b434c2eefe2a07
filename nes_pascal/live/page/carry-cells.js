// Carries the cells that the game has changed. See runtime/world/cell_changes.s.

const CELL = 16;

const natureOf = ({ solid, kinds }) => String([solid, kinds]);
const nameOf = (cell) => natureOf(cell) + cell.look;

// Pairs of an old cell's number and a new one's. A cell that looks like none in the other build has
// been repainted, if as many such cells of its nature have come as have gone.
export function cellPairs(before, after) {
  const named = new Map(after.map((cell) => [nameOf(cell), cell]));
  const earlier = new Set(before.map(nameOf));
  const gone = before.filter((cell) => !named.has(nameOf(cell)));
  const come = after.filter((cell) => !earlier.has(nameOf(cell)));
  const repainted = (cell) => {
    const [from, to] = [gone, come].map((cells) => cells.filter((each) => natureOf(each) === natureOf(cell)));
    return from.length === to.length ? to[from.indexOf(cell)] : undefined;
  };
  const pairs = before.map((cell) => [cell.number, (named.get(nameOf(cell)) ?? repainted(cell))?.number]);
  return pairs.filter(([, to]) => to !== undefined);
}

// What the editor has there, or undefined beyond the world.
function drawnAt(machine, x, y) {
  machine.setWords("nes_point", [x, y]);
  machine.call(machine.symbols.nes_far_cell, 0);
  const { width, height } = machine.level;
  return x < width && y < height ? machine.accumulator : undefined;
}

export function changesIn(machine) {
  const { ram, symbols } = machine;
  return Array.from({ length: ram[symbols.nes_changes] ?? 0 }, (_, entry) => {
    const read = (table) => ram[symbols[`nes_changed_${table}`] + entry] ?? 0;
    const [x, y] = [read("columns") | ((read("rests") & 15) << 8), read("rows") | ((read("rests") >> 4) << 8)];
    return { x: CELL * x, y: CELL * y, cell: read("cells"), drawn: drawnAt(machine, CELL * x, CELL * y) };
  });
}

// Says whether there was room.
export function setCell(machine, x, y, cell) {
  machine.setWords("nes_point", [x, y]);
  machine.accumulator = cell;
  return machine.call(machine.symbols.nes_change_cell, 0) && !machine.accumulator;
}

// Where the level has been edited, the edit shows.
export function carryCells({ fresh, notes }, changes, pairs) {
  const isKept = ({ x, y, cell, drawn }) => {
    const [, number] = pairs.find(([from]) => from === cell) ?? [];
    if (number === undefined || !("nes_changed_cells" in fresh.symbols)) return false;
    const now = drawnAt(fresh, x, y);
    return pairs.some(([from, to]) => from === drawn && to === now) && setCell(fresh, x, y, number);
  };
  const lost = changes.filter((change) => !isKept(change)).length;
  if (lost) notes.push(`The edit has undone ${lost} of the game's changes to cells.`);
}
