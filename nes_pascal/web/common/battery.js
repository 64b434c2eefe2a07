// Keeps one ROM's saved games in the browser's storage, as a cartridge's battery would.

const BYTES = 0x2000;

export class Battery {
  constructor(key, onFault) {
    this.key = key;
    this.onFault = onFault;
    this.noted = null; // the saves when they were last read or written
  }

  // The cartridge's RAM, or null if there is none to be had.
  read() {
    try {
      const ram = Uint8Array.from(atob(localStorage.getItem(this.key) ?? ""), (each) => each.charCodeAt(0));
      return ram.length === BYTES ? ram : null;
    } catch {
      return null;
    }
  }

  // It writes only when this game has changed its saves, so an idle page never undoes another's.
  keep(machine) {
    const saves = machine.saves;
    if (!saves || (saves.length === this.noted?.length && saves.every((byte, n) => byte === this.noted[n]))) return;
    this.noted = saves.slice();
    try {
      localStorage.setItem(this.key, btoa(String.fromCharCode(...machine.battery)));
    } catch (error) {
      this.onFault(`The browser will not keep the saved games: ${error.message}`);
    }
  }

  erase() {
    this.noted = null;
    localStorage.removeItem(this.key);
  }
}
