// One build of a ROM, on a console that can be looked into. Only this and its parts know jsnes's insides.

import { Console, PRG_START } from "../../web/common/console.js";
import { argumentNotes } from "./carry-tasks.js";
import { SaveStates } from "./save-states.js";
import { COLUMNS, ROWS, Video } from "./video.js";
import { Workload } from "./workload.js";

const JSR = 0x20;
const RTI = 0x40;
const NAMETABLES = 0x2000;
const NAMETABLE_BYTES = 0x1000;
const HEADER_BYTES = 16;
const PRG_BANK_BYTES = 0x4000;
const PALETTE_BYTES = 25;
export const SCREEN_TILES = COLUMNS * ROWS;
export const PATIENCE = 60; // frames to wait for a game to settle

export class Machine extends Console {
  // `rom` has the image, and the `state` that the build describes.
  constructor(rom, sampleRate, battery) {
    super({ image: rom.image, symbols: rom.state.symbols }, sampleRate, battery);
    this.rom = rom;
    this.frames = 0;
    this.atStartUp = null; // its memory when it first reached its frame loop
    this.hasShownScreen = false; // since then
    this.tilesRead = new Map(); // for each screen, the numbers that nes.get_tile has given there
    this.taskArguments = new Map(); // the latest of each task, which a reload may start again
    this.musicTicks = 0; // since the song began
    this.hasBegun = false; // it has run the frame with which a game test starts
    this.ram[this.symbols.nes_frames] = 0;
    this.watchCalls();
    this.video = new Video(this.nes);
    this.workload = new Workload(this.nes, this.symbols);
    this.states = new SaveStates(this.nes);
  }

  save() {
    const { frames, atStartUp, hasShownScreen, musicTicks, hasBegun } = this;
    const notes = { frames, atStartUp, hasShownScreen, musicTicks, hasBegun };
    return { notes, taskArguments: [...this.taskArguments], emulator: this.states.save() };
  }

  restore({ notes, taskArguments, emulator }) {
    Object.assign(this, notes);
    this.taskArguments.clear();
    for (const entry of taskArguments) this.taskArguments.set(...entry);
    this.states.restore(emulator);
  }

  silently(run) {
    const { onSample } = this;
    this.onSample = null;
    try {
      return run();
    } finally {
      this.onSample = onSample;
    }
  }

  get readsPads() {
    return "nes_held" in this.symbols;
  }

  get isBlank() {
    return !this.nes.ppu.f_bgVisibility && !this.nes.ppu.f_spVisibility;
  }

  get palette() {
    const start = this.symbols.nes_palette;
    return this.ram.subarray(start, start + PALETTE_BYTES);
  }

  // What the build says of the world that is showing, if one is.
  get level() {
    return this.rom.state.levels[this.ram[this.symbols.nes_world] - 1];
  }

  get accumulator() {
    return this.nes.cpu.REG_ACC;
  }

  set accumulator(value) {
    this.nes.cpu.REG_ACC = value;
  }

  setWords(symbol, words) {
    this.ram.set(words.flatMap((word) => [word & 255, word >> 8]), this.symbols[symbol]);
  }

  // Another build may have left them where this one has variables. Its reset moves them, so that
  // is run in a machine of its own.
  takeSaves(battery) {
    const mover = new Machine(this.rom, undefined, battery);
    const isReady = mover.runUntil(() => mover.nes.cpu.REG_PC === this.symbols.nes_saves_ready, PATIENCE);
    if (isReady) this.saves.set(mover.saves);
    return isReady;
  }

  // Memory does not say that a screen was shown again, that a byte is a tile's number, what a task
  // was given, or how far a song has got.
  watchCalls() {
    const { cpu } = this.nes;
    const { nes_show_screen: show, nes_get_tile: get = -1, nes_tile_shadow: shadow, nes_screen: screen } = this.symbols;
    const notes = argumentNotes(this.rom.state, this.ram, this.taskArguments);
    const { nes_music_begin: begin, nes_music_tick: tick } = this.symbols;
    if (!show && !notes.size && !tick) return;
    const emulate = cpu.emulate.bind(cpu);
    cpu.emulate = () => {
      notes.get(cpu.REG_PC)?.forEach((note) => note(cpu.REG_X));
      if (cpu.REG_PC === begin) this.musicTicks = 0;
      if (cpu.REG_PC === tick) this.musicTicks++;
      if (cpu.REG_PC === show && cpu.REG_X && this.atStartUp) this.hasShownScreen = true;
      if (cpu.REG_PC === get && cpu.REG_Y < COLUMNS && cpu.REG_ACC < ROWS) {
        this.noteRead(this.level ? 0 : this.ram[screen], this.ram[shadow + COLUMNS * cpu.REG_ACC + cpu.REG_Y]);
      }
      return emulate();
    };
  }

  noteRead(screen, tile) {
    if (!this.tilesRead.has(screen)) this.tilesRead.set(screen, new Set());
    this.tilesRead.get(screen).add(tile);
  }

  // The tile of each character that it can print.
  glyphs() {
    const { nes_glyphs: table, nes_first_glyph: first, nes_glyph_count: count } = this.symbols;
    if (!count) return new Map();
    const entry = (_, n) => [n < count ? String.fromCharCode(first + n) : " ", this.nes.cpu.mem[table + n]];
    return new Map(Array.from({ length: count + 1 }, entry));
  }

  // With CHR-RAM, the tiles may be anywhere in the ROM.
  get chr() {
    const image = atob(this.rom.image);
    return image.slice(HEADER_BYTES + PRG_BANK_BYTES * image.charCodeAt(4)) || image;
  }

  frame() {
    const first = this.frames;
    if (!this.atStartUp && this.rom.state.hasFrameLoop && this.reachFrameLoop(1)) this.noteStartUp();
    if (this.frames === first) {
      super.frame();
      this.frames++;
    }
    this.hasBegun ||= this.ram[this.symbols.nes_frames] !== 0;
  }

  // Coming to rest delays the first update, so it is undone: a game test must see the same frames.
  noteStartUp() {
    const [here, picture] = [this.save(), this.nes.ppu.buffer.slice()];
    this.silently(() => this.comeToRest());
    this.restore({ ...here, notes: { ...here.notes, atStartUp: this.atStartUp } });
    this.nes.ppu.buffer.set(picture);
  }

  // Runs to the start of a pass of the frame loop, where there is no call stack and no queued write.
  settle(frames) {
    return this.reachFrameLoop(frames) && this.comeToRest();
  }

  reachFrameLoop(frames) {
    const { cpu } = this.nes;
    return this.runUntil((opcode) => opcode === JSR && cpu.REG_PC === this.symbols.nes_next_frame, frames);
  }

  comeToRest() {
    do {
      if (!this.waitForNmi()) return false;
    } while (this.ram[this.symbols.nes_draw_head] !== this.ram[this.symbols.nes_draw_tail]);
    this.atStartUp ??= this.snapshot();
    return true;
  }

  waitForNmi() {
    const { cpu } = this.nes;
    cpu.REG_PC = this.symbols.nes_wait_frame; // so that it waits even if it is late
    const [depth, first] = [cpu.REG_SP, this.frames]; // a status bar's IRQ ends within the frame
    return this.runUntil((opcode) => opcode === RTI && cpu.REG_SP === depth && this.frames > first, 8);
  }

  // Runs a routine of the runtime, and only when it has settled.
  call(address, x, y = 0) {
    const { cpu } = this.nes;
    const back = this.symbols.nes_wait_frame;
    for (const byte of [(back - 1) >> 8, (back - 1) & 255]) this.ram[0x100 | (cpu.REG_SP-- & 255)] = byte;
    [cpu.REG_X, cpu.REG_Y, cpu.REG_PC] = [x, y, address];
    return this.runUntil(() => cpu.REG_PC === back, PATIENCE);
  }

  // As it is after a `call`, so that its next update is a frame away.
  get isAboutToWait() {
    return this.nes.cpu.REG_PC === this.symbols.nes_wait_frame;
  }

  // Runs the end of an NMI, which is the sound driver, while the picture's clock stands still.
  tickSound() {
    const { cpu } = this.nes;
    const [back, depth] = [cpu.REG_PC, cpu.REG_SP];
    for (const byte of [back >> 8, back & 255, cpu.getStatus(), cpu.REG_ACC]) {
      this.ram[0x100 | (cpu.REG_SP-- & 255)] = byte;
    }
    cpu.REG_PC = this.symbols.nes_sound_tick;
    cpu._endCycle = () => {};
    while (cpu.REG_SP !== depth) cpu.emulate();
    delete cpu._endCycle;
  }

  showScreens(first, second) {
    return this.call(this.symbols.nes_show_screens ?? this.symbols.nes_show_screen, first, second) && this.waitForNmi();
  }

  runUntil(done, frames) {
    const { cpu, ppu } = this.nes;
    for (const end = this.frames + frames; this.frames < end; ) {
      const opcode = cpu.mem[cpu.REG_PC];
      cpu.emulate();
      if (ppu.frameEnded) {
        ppu.frameEnded = false;
        this.frames++;
      }
      if (done(opcode)) return true;
    }
    return false;
  }

  snapshot() {
    const read = (_, offset) => this.tile(offset);
    return {
      ram: this.ram.slice(0, PRG_START),
      tiles: Uint8Array.from({ length: NAMETABLE_BYTES }, read),
    };
  }

  tile(offset) {
    return this.nes.ppu.mirroredLoad(NAMETABLES + offset);
  }

  setTile(offset, value) {
    this.nes.ppu.mirroredWrite(NAMETABLES + offset, value);
  }
}
