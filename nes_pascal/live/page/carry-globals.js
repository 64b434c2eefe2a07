// Carries globals over by name and type.

import { Unsafe } from "./carrier.js";
import { asDecimal, countOf, isFixed, isInteger, lengthOf, read, write } from "./leaves.js";

const isNumber = (scalar) => isInteger(scalar) || isFixed(scalar);
export const sameKind = (a, b) => a.type === b.type || (isNumber(a) && isNumber(b));

// What a value of one scalar type is in the other, or undefined.
export function translate(value, from, to, numbers) {
  let result = value;
  if (from.members) {
    const name = from.members[value]?.toLowerCase();
    result = to.members.findIndex((member) => member.toLowerCase() === name);
  } else if (numbers[from.type]) {
    result = numbers[from.type][value] ?? -1;
  } else if (isFixed(from) !== isFixed(to)) {
    result = isFixed(to) ? value * 256 : value / 256;
  }
  return Number.isInteger(result) && result >= to.low && result <= to.high ? result : undefined;
}

// For each element of the old leaf, its place in the new one.
export function places(from, to) {
  let result = [0];
  from.indexes.forEach((index, level) => {
    const other = to.indexes[level];
    const moved = Array.from({ length: lengthOf(index) }, (_, n) => {
      const value = sameKind(index, other) ? translate(index.low + n, index, other, {}) : undefined;
      // A variable that the game keeps may index the part that has gone.
      if (value === undefined) throw new Unsafe(`${to.path} has lost some of its elements`);
      return value - other.low;
    });
    result = result.flatMap((outer) => moved.map((inner) => outer * lengthOf(other) + inner));
  });
  return result;
}

function carryLeaf({ start, now, fresh, numbers }, from, to) {
  const isSameShape = from.indexes.length === to.indexes.length && from.text === to.text;
  const targets = isSameShape ? places(from, to) : [];
  const elements = Array.from({ length: countOf(from) }, (_, element) => element);
  const hasChanged = (element) => read(now.ram, from, element) !== read(start.ram, from, element);
  if (!elements.some(hasChanged)) return;
  if (!isSameShape || !sameKind(from, to)) throw new Unsafe(`${to.path} has another type`);
  for (const element of elements) {
    const held = read(now.ram, from, element);
    const value = translate(held, from, to, numbers);
    if (value !== undefined) {
      write(fresh.ram, to, targets[element], value);
    } else if (hasChanged(element)) {
      const what = from.members?.[held] ?? (numbers[from.type] ? `${from.type === "animation" ? "an" : "a"} ${from.type}` : isFixed(from) ? asDecimal(held) : held);
      throw new Unsafe(`${to.path} held ${what}, which it no longer can`);
    }
  }
}

export function carryGlobals(carrier) {
  const key = (leaf) => leaf.path.toLowerCase().replaceAll("[]", "");
  const earlier = new Map(carrier.before.leaves.map((leaf) => [key(leaf), leaf]));
  for (const leaf of carrier.after.leaves) {
    if (earlier.has(key(leaf))) carryLeaf(carrier, earlier.get(key(leaf)), leaf);
  }
}
