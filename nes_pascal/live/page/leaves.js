// Reads and writes a program's globals. A leaf is one scalar of one, in all its arrays.

const SHOWN_ELEMENTS = 48;

export const lengthOf = (index) => index.high - index.low + 1;
export const countOf = (leaf) => leaf.indexes.reduce((count, index) => count * lengthOf(index), 1);
export const isInteger = (scalar) => ["byte", "shortint", "word", "smallint"].includes(scalar.type);

export function read(ram, leaf, element) {
  const at = leaf.address + element;
  const value = ram[at] | (leaf.size > 1 ? ram[at + countOf(leaf)] << 8 : 0);
  const spare = 32 - 8 * leaf.size;
  return leaf.type === "shortint" || leaf.type === "smallint" ? (value << spare) >> spare : value;
}

export function write(ram, leaf, element, value) {
  ram[leaf.address + element] = value & 255;
  if (leaf.size > 1) ram[leaf.address + element + countOf(leaf)] = (value >> 8) & 255;
}

function spell(leaf, value, state) {
  if (leaf.type === "boolean") return String(Boolean(value));
  if (leaf.type === "char") return value < 32 ? `#${value}` : `'${String.fromCharCode(value)}'`;
  if (leaf.type === "nes_color") return `$${value.toString(16).toUpperCase().padStart(2, "0")}`;
  if (leaf.type === "frame" || leaf.type === "animation") return state.frames[value] || "none";
  if (["screen", "song", "sound"].includes(leaf.type)) return state[`${leaf.type}s`][value] || "none";
  return leaf.members?.[value] ?? String(value);
}

export function describe(ram, leaf, state) {
  const stride = leaf.text ? lengthOf(leaf.indexes.at(-1)) : 1;
  const count = countOf(leaf) / stride;
  const values = Array.from({ length: Math.min(count, SHOWN_ELEMENTS) }, (_, element) => {
    if (!leaf.text) return spell(leaf, read(ram, leaf, element), state);
    const at = leaf.address + element * stride;
    return `'${String.fromCharCode(...ram.slice(at + 1, at + 1 + Math.min(ram[at], stride - 1)))}'`;
  });
  return values.join(", ") + (count > SHOWN_ELEMENTS ? ", …" : "");
}
