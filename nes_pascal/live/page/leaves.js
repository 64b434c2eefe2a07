// Reads and writes a program's globals. A leaf is one scalar of one, in all its arrays.

import { membersOf } from "./sets.js";

const SHOWN_ELEMENTS = 48;

export const lengthOf = (index) => index.high - index.low + 1;
export const countOf = (leaf) => leaf.indexes.reduce((count, index) => count * lengthOf(index), 1);
export const isInteger = (scalar) => /^(byte|(3-byte )?(short|small|long)?(int|word))$/.test(scalar.type);
export const isFixed = (scalar) => scalar.type === "fixed" || scalar.type === "shortfixed";

// From its bytes, low byte first. A fixed-point value is a count of 256ths.
export function valueOf(scalar, bytes) {
  if (scalar.element) return bytes.reduceRight((sum, byte) => 256n * sum + BigInt(byte), 0n);
  const value = bytes.reduceRight((sum, byte) => 256 * sum + byte, 0);
  return scalar.low < 0 && bytes.at(-1) > 127 ? value - 256 ** bytes.length : value;
}

export const byteOf = (value, n) => Number((BigInt(value) >> BigInt(8 * n)) & 255n);

const addressOf = (leaf, element, n) => leaf.address + (leaf.isRow ? element * leaf.size + n : element + (leaf.offsets?.[n] ?? n * countOf(leaf)));

export function read(ram, leaf, element) {
  if (leaf.size === 1 && leaf.low >= 0 && !leaf.element) return ram[leaf.address + element];
  return valueOf(leaf, Array.from({ length: leaf.size }, (_, n) => ram[addressOf(leaf, element, n)]));
}

export function write(ram, leaf, element, value) {
  for (let n = 0; n < leaf.size; n++) ram[addressOf(leaf, element, n)] = byteOf(value, n);
}

// All that has a name. What a call site keeps is among the globals too, under a long one.
export function namedLeaves({ leaves, locals }) {
  const own = Object.values(locals).flat();
  const taken = new Set(own.map(({ address }) => address));
  return [...leaves.filter(({ address }) => !taken.has(address)), ...own];
}

// The tags of the variants that it is in, as far as they have any, each with its labels.
export function tagsOf(leaf, { leaves, locals }) {
  const conditions = leaf.conditions ?? [];
  const untagged = conditions.findIndex(({ tag }) => !tag);
  return conditions.slice(0, untagged < 0 ? undefined : untagged).map(({ tag, spans }) => [[...leaves, ...Object.values(locals).flat()].find(({ path }) => path === tag), spans]);
}

export function isInUse(ram, leaf, element, tags) {
  return tags.every(([tag, spans]) => {
    const value = read(ram, tag, Math.floor((element * countOf(tag)) / countOf(leaf)));
    return spans.some(([low, high]) => low <= value && value <= high);
  });
}

// Three places tell each 256th from its neighbours.
export const asDecimal = (value) => (value / 256).toFixed(3).replace(/0{1,2}$/, "");

export function spell(leaf, value, state) {
  if (leaf.element) return `[${membersOf(leaf, value).map((member) => spell(leaf.element, member, state)).join(", ")}]`;
  if (leaf.type === "boolean") return String(Boolean(value));
  if (isFixed(leaf)) return asDecimal(value);
  if (leaf.type === "char") return value < 32 ? `#${value}` : `'${String.fromCharCode(value)}'`;
  if (leaf.type === "nes_color") return `$${value.toString(16).toUpperCase().padStart(2, "0")}`;
  if (leaf.type === "frame" || leaf.type === "animation") return state.frames[value] || "none";
  if (leaf.type === "sheet_cell") return state.cells[value] || "none";
  if (["screen", "world", "song", "sound"].includes(leaf.type)) return state[`${leaf.type}s`][value] || "none";
  return leaf.members?.[value] ?? String(value);
}

export function describe(ram, leaf, state) {
  const stride = leaf.text ? lengthOf(leaf.indexes.at(-1)) : 1;
  const [count, tags] = [countOf(leaf) / stride, tagsOf(leaf, state)];
  const values = Array.from({ length: Math.min(count, SHOWN_ELEMENTS) }, (_, element) => {
    if (!isInUse(ram, leaf, element * stride, tags)) return "–";
    if (!leaf.text) return spell(leaf, read(ram, leaf, element), state);
    const at = leaf.address + element * stride;
    return `'${String.fromCharCode(...ram.slice(at + 1, at + 1 + Math.min(ram[at], stride - 1)))}'`;
  });
  return values.join(", ") + (count > SHOWN_ELEMENTS ? ", …" : "");
}
