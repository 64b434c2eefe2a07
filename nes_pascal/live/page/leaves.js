// Reads and writes a program's globals. A leaf is one scalar of one, in all its arrays.

import { membersOf } from "./sets.js";

export const NOT_IN_USE = "–";

export const lengthOf = (index) => index.high - index.low + 1;
export const countOf = (leaf) => leaf.indexes.reduce((count, index) => count * lengthOf(index), 1);
export const capacityOf = (leaf) => lengthOf(leaf.indexes.at(-1)) - 1; // of a string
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

// By number, if it is a handle of an asset.
export function assetNames({ type }, state) {
  const lists = { frame: "frames", animation: "frames", sheet_cell: "cells", screen: "screens", world: "worlds", song: "songs", sound: "sounds", passage: "text_names", phrase: "text_names" };
  return lists[type] && state[lists[type]];
}

export function spell(leaf, value, state) {
  if (leaf.element) return `[${membersOf(leaf, value).map((member) => spell(leaf.element, member, state)).join(", ")}]`;
  if (leaf.type === "boolean") return String(Boolean(value));
  if (isFixed(leaf)) return asDecimal(value);
  if (leaf.type === "char") return value < 32 ? `#${value}` : `'${String.fromCharCode(value)}'`;
  if (leaf.type === "nes_color") return `$${value.toString(16).toUpperCase().padStart(2, "0")}`;
  if (assetNames(leaf, state)) return assetNames(leaf, state)[value] || "none";
  return leaf.members?.[value] ?? String(value);
}

// In characters. A set is taken to have few members.
export function longestSpelling(leaf, state) {
  if (leaf.element) return 3 * (longestSpelling(leaf.element, state) + 2);
  const names = leaf.members ?? assetNames(leaf, state) ?? [];
  const ends = [leaf.low, leaf.low + 1, leaf.high].map((value) => spell(leaf, value, state));
  return [...names, ...ends].reduce((most, text) => Math.max(most, text.length), 0);
}

// `element` counts whole strings, and `tags` are those of the leaf.
export function describeElement(ram, { leaf, element, tags }, state) {
  const stride = leaf.text ? capacityOf(leaf) + 1 : 1;
  if (!isInUse(ram, leaf, element * stride, tags)) return NOT_IN_USE;
  if (!leaf.text) return spell(leaf, read(ram, leaf, element), state);
  const at = leaf.address + element * stride;
  return `'${String.fromCharCode(...ram.slice(at + 1, at + 1 + Math.min(ram[at], stride - 1)))}'`;
}
