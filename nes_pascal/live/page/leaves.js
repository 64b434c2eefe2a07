// Reads and writes a program's globals. A leaf is one scalar of one, in all its arrays.

const SHOWN_ELEMENTS = 48;

export const lengthOf = (index) => index.high - index.low + 1;
export const countOf = (leaf) => leaf.indexes.reduce((count, index) => count * lengthOf(index), 1);
export const isInteger = (scalar) => /^(byte|(3-byte )?(short|small|long)?(int|word))$/.test(scalar.type);
export const isFixed = (scalar) => scalar.type === "fixed" || scalar.type === "shortfixed";

// From its bytes, low byte first. A fixed-point value is a count of 256ths.
export function valueOf(scalar, bytes) {
  const value = bytes.reduceRight((sum, byte) => 256 * sum + byte, 0);
  return scalar.low < 0 && bytes.at(-1) > 127 ? value - 256 ** bytes.length : value;
}

export function read(ram, leaf, element) {
  const at = leaf.address + element;
  if (leaf.size === 1 && leaf.low >= 0) return ram[at];
  return valueOf(leaf, Array.from({ length: leaf.size }, (_, n) => ram[at + n * countOf(leaf)]));
}

export function write(ram, leaf, element, value) {
  for (let n = 0; n < leaf.size; n++) ram[leaf.address + element + n * countOf(leaf)] = (value >> (8 * n)) & 255;
}

// Three places tell each 256th from its neighbours.
export const asDecimal = (value) => (value / 256).toFixed(3).replace(/0{1,2}$/, "");

function spell(leaf, value, state) {
  if (leaf.type === "boolean") return String(Boolean(value));
  if (isFixed(leaf)) return asDecimal(value);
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
