// The two games of a reload, and what each one's handles are called in the other.

import { takeDownBoxes } from "./carry-boxes.js";

export class Unsafe extends Error {}

const OAM_ENTRIES = 64;

function spriteNumbers(before, after) {
  const claimed = (state) => new Set([...Object.values(state.sprites), ...state.metasprite_entries]);
  const [taken, given] = [claimed(before), claimed(after)];
  const numbers = Array.from({ length: OAM_ENTRIES }, (_, n) => (taken.has(n) || given.has(n) ? -1 : n));
  for (const [name, entry] of Object.entries(before.sprites)) numbers[entry] = after.sprites[name] ?? -1;
  return numbers;
}

export class Carrier {
  constructor(old, fresh) {
    this.old = old;
    this.fresh = fresh;
    this.before = old.rom.state;
    this.after = fresh.rom.state;
    this.start = old.atStartUp;
    takeDownBoxes(old);
    this.now = old.snapshot();
    this.restartedTasks = new Set();
    this.notes = []; // sentences on what could not be carried exactly
    const places = (key) => this.before[key].map((name) => this.after[key].indexOf(name));
    // By type, each old number's new one, or -1.
    this.numbers = {
      sprite: spriteNumbers(this.before, this.after),
      metasprite: places("metasprites"),
      screen: places("screens"),
      world: places("worlds"),
      text: Object.fromEntries(Object.entries(this.before.texts).map(([text, at]) => [at, this.after.texts[text] ?? -1])),
      sheet_cell: places("cells"),
      passage: places("text_names"),
      phrase: places("text_names"),
      song: places("songs"),
      sound: places("sounds"),
      frame: places("frames"),
      animation: places("frames"),
    };
  }

  // What the game has drawn is then what differs from the screen as it loads, and not as at start-up.
  loadAgain(first, second) {
    const { old, start } = this;
    const at = old.symbols.nes_palette;
    old.palette.set(start.ram.slice(at, at + old.palette.length));
    if (!old.showScreens(first, second)) throw new Unsafe("the screen took too long to load");
    this.start = { ram: start.ram.slice(), tiles: old.snapshot().tiles };
    this.start.ram.set(old.palette, at);
  }

  // One byte of a runtime variable, if the game has changed it and both builds have it.
  carry(symbol, from = 0, to = from) {
    const [source, target] = [this.before.symbols[symbol] + from, this.after.symbols[symbol] + to];
    if (source >= 0 && target >= 0 && this.now.ram[source] !== this.start.ram[source]) {
      this.fresh.ram[target] = this.now.ram[source];
    }
  }

  set(symbol, offset, value) {
    if (symbol in this.after.symbols) this.fresh.ram[this.after.symbols[symbol] + offset] = value;
  }
}
