// Keeps one ROM's saved games in the browser's storage, as a cartridge's battery would.

const BYTES = 0x2000;
const BLOCK_BYTES = 32;
const WORKING_BLOCK = 1; // a reset changes it, and it holds nothing

const isSame = (saves, other) =>
  saves.length === other?.length && saves.every((byte, n) => byte === other[n] || Math.floor(n / BLOCK_BYTES) === WORKING_BLOCK);

export class Battery {
  constructor(key, onFault) {
    this.key = key;
    this.onFault = onFault;
    this.noted = null; // the saves when they were last read or written
    this.stored = null; // what the storage held then
  }

  get text() {
    try {
      return localStorage.getItem(this.key);
    } catch {
      return null;
    }
  }

  get hasChangedElsewhere() {
    return this.text !== this.stored;
  }

  // The cartridge's RAM, or null if there is none to be had.
  read() {
    try {
      const ram = Uint8Array.from(atob(this.text ?? ""), (each) => each.charCodeAt(0));
      return ram.length === BYTES ? ram : null;
    } catch {
      return null;
    }
  }

  // For a machine that has just been given what was read.
  note(machine) {
    [this.noted, this.stored] = [machine.saves?.slice(), this.text];
  }

  // It writes only when this game has changed its saves, so an idle page never undoes another's.
  keep(machine) {
    if (!machine.saves || isSame(machine.saves, this.noted)) return;
    this.attempt(() => localStorage.setItem(this.key, btoa(String.fromCharCode(...machine.battery))));
    this.note(machine);
  }

  // Finds a fault before there is anything to lose.
  tryOut() {
    this.attempt(() => localStorage.getItem(this.key));
  }

  attempt(use) {
    try {
      use();
    } catch (error) {
      this.onFault(`The browser will not keep the saved games: ${error.message}`);
    }
  }

  erase() {
    this.noted = null;
    localStorage.removeItem(this.key);
  }
}
