// What may be typed for a variable, and the value that it stands for.

import { assetNames, capacityOf, isFixed, spell, write } from "./leaves.js";
import { membersOf, setOf } from "./sets.js";

const WHOLE = /^([-+]?)(\d+|\$[\da-f]+|%[01]+)$/i;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)$/;
const MEMBER = /('.'|[^\s,.']+)(?:\s*\.\.\s*('.'|[^\s,.']+))?/g;
const FRAME_NAME = /_\d+$/;
const [RAM_END, CARTRIDGE_RAM, PRG_START] = [0x800, 0x6000, 0x8000];

// Why it cannot be edited, if it cannot.
export function obstacle({ address, offsets }) {
  if (offsets) return "Its task counts on its value, so it can only be read.";
  return address < RAM_END || (address >= CARTRIDGE_RAM && address < PRG_START) ? "" : "It is not in RAM.";
}

// Pairs of a name and its number, if its values have names.
export function choicesOf(leaf, state) {
  const names = leaf.type === "boolean" ? ["false", "true"] : (leaf.members ?? assetNames(leaf, state));
  if (leaf.element || leaf.text || !names) return null;
  const isOfItsKind = (name) => !name || !["frame", "animation"].includes(leaf.type) || FRAME_NAME.test(name) === (leaf.type === "frame");
  const pairs = names.map((name, number) => [name, number]);
  const fitting = pairs.filter(([name, number]) => number >= leaf.low && number <= leaf.high && !/^\d+$/.test(name) && isOfItsKind(name));
  return [...fitting.map(([name, number]) => [name || "none", number]), ...Object.entries(leaf.synonyms ?? {})]
    .filter(([, number]) => number >= leaf.low && number <= leaf.high);
}

// The compiler trusts a metasprite to be one that the program creates.
const highestOf = (leaf, state) => (leaf.type === "metasprite" ? Math.max(state.metasprites.length - 1, 0) : leaf.high);

export function expectation(leaf, state) {
  if (leaf.text) return `text of up to ${capacityOf(leaf)} characters`;
  if (leaf.element) return `a list in brackets, in which each is ${expectation(leaf.element, state)}`;
  const choices = choicesOf(leaf, state);
  if (choices) return `one of ${choices.map(([name]) => name).join(", ")}`;
  if (leaf.type === "char" && leaf.high - leaf.low === 255) return "one character, or a code such as #10";
  const kind = { char: "a character", nes_color: "a colour" }[leaf.type] ?? (isFixed(leaf) ? "a number" : "a whole number");
  return `${kind} from ${spell(leaf, leaf.low, state)} to ${spell(leaf, highestOf(leaf, state), state)}`;
}

function wholeNumber(text) {
  const [, sign, digits] = WHOLE.exec(text) ?? [];
  return digits && Number(digits.replace("$", "0x").replace("%", "0b")) * (sign === "-" ? -1 : 1);
}

function character(typed) {
  const text = typed.length === 1 ? typed : typed.trim().replace(/^'(.)'$/, "$1");
  return text.length === 1 ? text.charCodeAt(0) : text.startsWith("#") ? wholeNumber(text.slice(1)) : undefined;
}

function scalar(leaf, typed, state) {
  const [text, choices] = [typed.trim(), choicesOf(leaf, state)];
  if (choices) return choices.find(([name]) => name.toLowerCase() === text.toLowerCase())?.[1];
  const fraction = () => (DECIMAL.test(text) ? Math.round(256 * Number(text)) : undefined);
  const value = leaf.type === "char" ? character(typed) : isFixed(leaf) ? fraction() : wholeNumber(text);
  return value >= leaf.low && value <= highestOf(leaf, state) ? value : undefined;
}

function set(leaf, typed, state) {
  const text = typed.trim().replace(/^\[(.*)\]$/, "$1");
  if (/[^\s,]/.test(text.replace(MEMBER, ""))) return undefined;
  const spans = [...text.matchAll(MEMBER)].map(([, first, last = first]) => [first, last].map((each) => scalar(leaf.element, each, state)));
  if (!spans.every(([first, last]) => first <= last)) return undefined;
  return setOf(leaf, spans.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, n) => first + n)));
}

// Undefined if the variable cannot hold it.
export function parse(leaf, typed, state) {
  if (obstacle(leaf)) return undefined;
  if (leaf.text) return typed.length <= capacityOf(leaf) && /^[\0-\xff]*$/.test(typed) ? typed : undefined;
  return (leaf.element ? set : scalar)(leaf, typed, state);
}

export function store(ram, { leaf, element }, value) {
  if (!leaf.text) return write(ram, leaf, element, value);
  ram.set([value.length, ...Array.from(value, (each) => each.charCodeAt(0))], leaf.address + element * (capacityOf(leaf) + 1));
}

// As a game test gives it, but with an array for a set.
export function forTests(leaf, value) {
  if (leaf.text) return value;
  if (leaf.element) return membersOf(leaf, value).map((member) => forTests(leaf.element, member));
  if (leaf.type === "boolean") return Boolean(value);
  if (leaf.type === "char") return String.fromCharCode(value);
  if (isFixed(leaf)) return value / 256;
  return /^\D/.test(leaf.members?.[value] ?? "") ? leaf.members[value] : value;
}
