// Carries the cells that the game has changed. See runtime/world/cell_changes.s.

const CELL = 16;

const natureOf = ({ solid, kinds }) => String([solid, kinds]);
const nameOf = (cell) => natureOf(cell) + cell.look;

// Pairs of an old cell's number and a new one's. A cell that looks like none in the other build has
// been repainted, if just one such cell of the same nature has taken its place in the level.
export function cellPairs(before, after) {
  const named = new Map(after.map((cell) => [nameOf(cell), cell]));
  const earlier = new Set(before.map(nameOf));
  const gone = before.filter((cell) => !named.has(nameOf(cell)));
  const come = after.filter((cell) => !earlier.has(nameOf(cell)));
  const repainted = (cell) => {
    const isAlike = (each) => natureOf(each) === natureOf(cell) && each.origin === cell.origin;
    const [from, to] = [gone.filter(isAlike), come.filter(isAlike)];
    return from.length === 1 && to.length === 1 ? to[0] : undefined;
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

export function changesIn(machine, ram = machine.ram) {
  const { symbols } = machine;
  return Array.from({ length: ram[symbols.nes_changes] ?? 0 }, (_, entry) => {
    const read = (table) => ram[symbols[`nes_changed_${table}`] + entry] ?? 0;
    const [x, y] = [read("columns") | ((read("rests") & 15) << 8), read("rows") | ((read("rests") >> 4) << 8)];
    return { x: CELL * x, y: CELL * y, cell: read("cells"), drawn: drawnAt(machine, CELL * x, CELL * y) };
  });
}

// Putting a cell back as it was drawn is a change too.
export function changesSince(first, changes) {
  const at = (list, { x, y }) => list.find((each) => each.x === x && each.y === y);
  const undone = first.filter((each) => !at(changes, each)).map((each) => ({ ...each, cell: each.drawn }));
  return [...undone, ...changes.filter((each) => at(first, each)?.cell !== each.cell)];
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
