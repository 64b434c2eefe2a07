// Carries globals over by name and type.

import { Unsafe } from "./carrier.js";
import { asDecimal, countOf, isFixed, isInUse, isInteger, lengthOf, read, spell, tagsOf, write } from "./leaves.js";
import { membersOf, setOf } from "./sets.js";

const isNumber = (scalar) => isInteger(scalar) || isFixed(scalar);
export const sameKind = (a, b) => (a.element && b.element ? sameKind(a.element, b.element) : a.type === b.type) || (isNumber(a) && isNumber(b));

// What a value of one scalar type is in the other, or undefined.
export function translate(value, from, to, numbers) {
  if (from.element || to.element) {
    if (!(from.element && to.element)) return undefined;
    const members = membersOf(from, value).map((member) => translate(member, from.element, to.element, numbers));
    return members.includes(undefined) ? undefined : setOf(to, members);
  }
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

// Of bytes that may belong to another variant, and so must stay as they are.
export function translateShared(value, from, to, numbers) {
  const described = (leaf) => JSON.stringify([leaf.type, leaf.low, leaf.high, leaf.members, leaf.element]);
  const isUntouched = described(from) === described(to) && (numbers[from.type]?.[value] ?? value) === value;
  return isUntouched || translate(value, from, to, numbers) === value ? value : undefined;
}

const lacksATag = (leaf) => leaf.conditions?.some(({ tag }) => !tag);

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

function whatItHeld(from, held, { before, numbers }) {
  if (from.element) return spell(from, held, before);
  if (numbers[from.type]) return `${from.type === "animation" ? "an" : "a"} ${from.type}`;
  return from.members?.[held] ?? (isFixed(from) ? asDecimal(held) : held);
}

// Gives what it has written to bytes that no tag vouches for.
function carryLeaf(carrier, from, to) {
  const { before, after, start, now, fresh, numbers } = carrier;
  const isSameShape = from.indexes.length === to.indexes.length && from.text === to.text;
  const targets = isSameShape ? places(from, to) : [];
  const [oldTags, newTags] = [tagsOf(from, before), tagsOf(to, after)];
  const all = (leaf) => Array.from({ length: countOf(leaf) }, (_, element) => element);
  const elements = all(from).filter((element) => isInUse(now.ram, from, element, oldTags));
  const hasChanged = (leaf) => (element) => read(now.ram, leaf, element) !== read(start.ram, leaf, element);
  const hasNewTags = oldTags.some(([tag]) => all(tag).some(hasChanged(tag)));
  if (!(hasNewTags ? elements.length : elements.some(hasChanged(from)))) return [];
  if (!isSameShape || !sameKind(from, to)) throw new Unsafe(`${to.path} has another type`);
  const [isShared, written] = [lacksATag(from) || lacksATag(to), []];
  for (const element of elements.filter((each) => isInUse(fresh.ram, to, targets[each], newTags))) {
    const held = read(now.ram, from, element);
    const value = (isShared ? translateShared : translate)(held, from, to, numbers);
    if (value !== undefined) {
      write(fresh.ram, to, targets[element], value);
      if (isShared) written.push([to, targets[element], value]);
    } else if (isShared) {
      throw new Unsafe(`${to.path} has changed, and no tag says whether it is in use`);
    } else if (hasChanged(from)(element) || !isInUse(start.ram, from, element, oldTags)) {
      throw new Unsafe(`${to.path} held ${whatItHeld(from, held, carrier)}, which it no longer can`);
    }
  }
  return written;
}

export function carryGlobals(carrier) {
  const key = (leaf) => leaf.path.toLowerCase().replaceAll("[]", "");
  const earlier = new Map(carrier.before.leaves.map((leaf) => [key(leaf), leaf]));
  const kept = carrier.after.leaves.filter((leaf) => earlier.has(key(leaf)));
  for (const [leaf, element, value] of kept.flatMap((each) => carryLeaf(carrier, earlier.get(key(each)), each))) {
    if (read(carrier.fresh.ram, leaf, element) !== value) throw new Unsafe(`${leaf.path} now shares its bytes with other fields`);
  }
}
