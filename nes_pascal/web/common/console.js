// A cartridge running in jsnes.

import { usePreviewColors } from "./colors.js";

export const CARTRIDGE_RAM = 0x6000;
export const PRG_START = 0x8000;

export class Console {
  // `image` is the ROM in base64, and its `symbols` say where it has its saved games. `battery` is
  // what the cartridge's RAM has kept, if anything.
  constructor({ image, symbols }, sampleRate = 44100, battery = null) {
    this.firstBattery = battery;
    this.symbols = symbols;
    this.onSample = null;
    this.nes = new globalThis.jsnes.NES({
      sampleRate,
      onAudioSample: (left, right) => this.onSample?.((left + right) / 2),
    });
    this.nes.loadROM(Uint8Array.from(atob(image), (each) => each.charCodeAt(0)));
    usePreviewColors(this.nes.ppu);
    // Its own paints the edges black, and the left one even in a game that only has no sprites.
    this.nes.ppu.endFrame = () => (this.pixels = this.nes.ppu.buffer);
    this.ram = this.nes.cpu.mem;
    if (battery && this.saves) this.ram.set(battery, CARTRIDGE_RAM);
  }

  // The part of its RAM that holds saved games, or null if the program has none.
  get saves() {
    const { nes_saves: start, nes_saves_end: end } = this.symbols;
    return start ? this.ram.subarray(start, end) : null;
  }

  // A build without saved games hands on those that it was given.
  get battery() {
    return this.saves ? this.ram.slice(CARTRIDGE_RAM, PRG_START) : this.firstBattery;
  }

  // Bit 0 is A and bit 7 is Right.
  hold(pads) {
    pads.forEach((buttons, pad) => {
      for (let bit = 0; bit < 8; bit++) {
        (buttons & (1 << bit) ? this.nes.buttonDown : this.nes.buttonUp)(pad + 1, bit);
      }
    });
  }

  frame() {
    this.nes.frame();
  }
}
