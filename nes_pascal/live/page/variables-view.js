// The tables of variables.

import { closeEditor, openEditor } from "./cell-editor.js";
import { element, keepKeys, make } from "./dom.js";
import { layoutOf } from "./grids.js";
import { capacityOf, describeElement, longestSpelling } from "./leaves.js";
import { isReachedWithTab } from "./shortcuts.js";

const MOST_CELLS_OPEN_AT_FIRST = 600;
const WIDEST_COLUMN = 36; // characters; longer values wrap
const PADDING = 2;

const cells = new Map(); // of each element that shows a value
const folds = new Map(); // whether the user has left each array open
let shown = null; // the machine
let searchable = []; // elements, each with the names that it shows

function valueCell(cell) {
  const node = make("td", { className: "value", tabIndex: 0 });
  node.dataset.name = cell.name;
  cells.set(node, { ...cell, text: null });
  return node;
}

function singlesTable(singles) {
  const rows = singles.map((cell) => make("tr", {}, make("td", { className: "name" }, cell.name), valueCell(cell)));
  rows.forEach((row, n) => searchable.push([row, singles[n].name]));
  return make("table", { className: "singles" }, make("tbody", {}, ...rows));
}

// Each column is as wide as its type needs, so that none moves as the values change.
function gridTable({ headings, rows }, state) {
  const longest = (texts) => texts.reduce((most, text) => Math.max(most, text.length), 0);
  const ofValues = ({ leaf }) => Math.min(leaf.text ? capacityOf(leaf) + 2 : longestSpelling(leaf, state), WIDEST_COLUMN);
  const own = headings.map((heading, n) => Math.max(longest(heading.split(/(?<=\.)/)), ofValues(rows[0].cells[n])));
  const widths = [longest(rows.map(({ label }) => label)), ...own].map((width) => width + PADDING);
  const breakable = (heading) => heading.split(/(?<=\.)/).flatMap((part) => [part, make("wbr")]);
  const top = ["", ...headings].map((heading) => make("th", { scope: "col" }, ...breakable(heading)));
  top.forEach((heading, n) => (heading.style.width = `${widths[n]}ch`));
  const body = make("tbody");
  for (const row of rows) body.append(make("tr", {}, make("th", { scope: "row" }, row.label), ...row.cells.map(valueCell)));
  const table = make("table", {}, make("thead", {}, make("tr", {}, ...top)), body);
  table.style.width = `${widths.reduce((sum, width) => sum + width)}ch`;
  return table;
}

// Its rows are made when it is first opened, since an array may have thousands.
function gridBox(grid, state) {
  const title = make("summary", {}, make("span", { className: "name" }, grid.path.replace(/(\[\])+$/, "")), ` ${grid.size}`);
  const rows = make("div", { className: "rows" });
  const box = make("details", { className: "grid", open: folds.get(grid.path) ?? grid.cells.length <= MOST_CELLS_OPEN_AT_FIRST }, title, rows);
  rows.dataset.path = grid.path;
  const fill = () => box.open && !rows.firstChild && rows.append(gridTable(grid, state));
  title.onclick = () => folds.set(grid.path, !box.open);
  box.ontoggle = () => {
    if (!box.isConnected || rows.firstChild) return;
    fill();
    showValues(shown);
  };
  fill();
  searchable.push([box, grid.headings.map((heading) => `${grid.path.replaceAll("[]", "")}.${heading}`).join(" ")]);
  return box;
}

function tables({ singles, grids }, state, title) {
  const all = [...(singles.length ? [singlesTable(singles)] : []), ...grids.map((grid) => gridBox(grid, state))];
  return title && all.length ? [make("h2", {}, title), ...all] : all;
}

function search() {
  const wanted = element("search").value.trim().toLowerCase();
  for (const [node, names] of searchable) node.hidden = !names.toLowerCase().includes(wanted);
}

// Each array stays scrolled as it was.
function list(state) {
  const boxes = () => [...element("variables").querySelectorAll(".rows")];
  const scrolls = new Map(boxes().map((box) => [box.dataset.path, [box.scrollLeft, box.scrollTop]]));
  closeEditor();
  cells.clear();
  searchable = [];
  const { globals, locals } = state ? layoutOf(state) : {};
  element("variables").replaceChildren(...(state ? [...tables(globals, state), ...tables(locals, state, "Kept by routines and tasks")] : []));
  search();
  for (const box of boxes()) if (scrolls.has(box.dataset.path)) box.scrollTo(...scrolls.get(box.dataset.path));
}

// A value is marked until the next time if it has changed since the last.
export function showValues(machine) {
  if (machine?.rom !== shown?.rom) list(machine?.rom.state);
  shown = machine;
  for (const [node, cell] of cells) {
    const text = describeElement(machine.ram, cell, machine.rom.state);
    const hasChanged = cell.text !== null && cell.text !== text;
    if (cell.text !== text) node.textContent = cell.text = text;
    if (hasChanged || cell.isMarked) node.classList.toggle("changed", (cell.isMarked = hasChanged));
  }
}

// `edit` is given a name and what was typed, and says whether the variable has taken it.
export function startVariables(edit) {
  const open = ({ target }) => cells.has(target) && openEditor(target, cells.get(target), shown.rom.state, edit);
  element("variables").addEventListener("click", open);
  element("variables").addEventListener("keydown", (event) => {
    if (event.key !== " " || !isReachedWithTab() || !cells.has(event.target)) return;
    event.preventDefault();
    open(event);
  });
  element("search").oninput = search;
  keepKeys(element("search"), ({ key, target }) => ["Enter", "Escape"].includes(key) && target.blur());
}
