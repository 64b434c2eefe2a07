// Lays a program's variables out. A cell is one scalar or string, under the name that a test uses.
// A grid has a row for each element of an array, and a column for each field.

import { lengthOf, namedLeaves, spell, tagsOf } from "./leaves.js";

const INDEX = "[]";
const WIDEST_MATRIX = 64;
const PASCAL_PATH = /^(?!nes\.)[\w.[\]]+$/; // the others are the compiler's own

const indexesOf = (leaf) => (leaf.text ? leaf.indexes.slice(0, -1) : leaf.indexes);
const valuesOf = (index) => Array.from({ length: lengthOf(index) }, (_, n) => spell(index, index.low + n));

// Each choice of one value from every index, in the order of memory.
const combinations = (indexes) =>
  indexes.map(valuesOf).reduce((outer, inner) => outer.flatMap((each) => inner.map((value) => [...each, value])), [[]]);

function subscripted(path, values) {
  return path.split(INDEX).reduce((text, part, n) => `${text}[${values[n - 1]}]${part}`);
}

function cellsOf(leaf, state) {
  const tags = tagsOf(leaf, state);
  return combinations(indexesOf(leaf)).map((values, element) => ({ name: subscripted(leaf.path, values), leaf, element, tags }));
}

// The leaves are all the fields that are in the same arrays.
function gridOf(path, leaves, state) {
  const columns = leaves.map((leaf) => cellsOf(leaf, state));
  const indexes = indexesOf(leaves[0]);
  const labels = (shape, some) => combinations(some).map((values) => subscripted(shape.slice(shape.indexOf(INDEX)), values));
  const fields = leaves.length > 1 ? `, ${leaves.length} fields` : "";
  const size = `${indexes.map(lengthOf).join(" × ")} ${columns[0].length > 1 ? "elements" : "element"}${fields}`;
  const grid = { path, size, cells: columns.flat() };
  const width = lengthOf(indexes.at(-1));
  if (leaves[0].path === path && path.endsWith(INDEX + INDEX) && width <= WIDEST_MATRIX) {
    const outer = labels(path.slice(0, -INDEX.length), indexes.slice(0, -1));
    const rows = outer.map((label, n) => ({ label, cells: columns[0].slice(width * n, width * (n + 1)) }));
    return { ...grid, headings: labels(INDEX, indexes.slice(-1)), rows };
  }
  const rows = labels(path, indexes).map((label, n) => ({ label, cells: columns.map((column) => column[n]) }));
  return { ...grid, headings: leaves.map((leaf) => leaf.path.slice(path.length + 1) || "Value"), rows };
}

function arranged(leaves, state) {
  const [singles, arrays] = [[], new Map()];
  for (const leaf of leaves) {
    const path = leaf.path.slice(0, leaf.path.lastIndexOf(INDEX) + INDEX.length);
    if (leaf.path.includes(INDEX)) arrays.set(path, [...(arrays.get(path) ?? []), leaf]);
    else singles.push(...cellsOf(leaf, state));
  }
  return { singles, grids: [...arrays].map(([path, fields]) => gridOf(path, fields, state)) };
}

const layouts = new WeakMap();

// The `globals`, and the `locals` that routines and tasks keep. Each has `singles` and `grids`.
export function layoutOf(state) {
  if (!layouts.has(state)) {
    const own = new Set(Object.values(state.locals).flat());
    const leaves = namedLeaves(state).filter(({ path, isInternal }) => PASCAL_PATH.test(path) && !isInternal);
    const [globals, locals] = [false, true].map((isLocal) => arranged(leaves.filter((leaf) => own.has(leaf) === isLocal), state));
    layouts.set(state, { globals, locals });
  }
  return layouts.get(state);
}

export function cellNamed(state, name) {
  const all = Object.values(layoutOf(state)).flatMap(({ singles, grids }) => [singles, ...grids.map(({ cells }) => cells)]);
  return all.flat().find((cell) => cell.name.toLowerCase() === name.toLowerCase());
}
