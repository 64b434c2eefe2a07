// Plays a ROM in jsnes from random memory, and reports what a console would hold against it.

import { readFileSync } from "node:fs";
import { NES } from "jsnes";

const { image, symbols, phase, playing, pads, pictures } = JSON.parse(readFileSync(0, "utf-8"));
const VBLANK_LINES = 20;
const NMI_VECTOR = 0xfffa;
const WAIT_LOOP_BYTES = 4;
const NEED_AN_IDLE_PPU = new Set([0x2000, 0x2003, 0x2004, 0x2005, 0x2006, 0x2007, 0x4014]);

let pixels;
const nes = new NES({ emulateSound: false, onFrame: (frame) => (pixels = frame) });
nes.loadROM(Uint8Array.from(Buffer.from(image, "base64")));
const { cpu, ppu, mmap } = nes;
ppu.clipToTvSize = false;
// Pixels are two fifths of the work, and only a wait for sprite 0 could tell that they are missing.
if (!pictures.length) ppu._renderSpan = () => {};

let noise = 1;
const random = () => (noise = (noise * 75) % 65537) & 255;
for (let at = 0; at < 0x800; at++) cpu.mem[at] = random();
for (let at = 0x2000; at < 0x3000; at++) ppu.mirroredWrite(at, random());
ppu.spriteMem.set(ppu.spriteMem.map(random));

const report = { lateWrites: [], missedFrames: [], framesInPlay: 0, pictures: [] };
let frame = 0;
const write = mmap.write.bind(mmap);
mmap.write = (address, value) => {
  const isDrawing = (ppu.f_bgVisibility || ppu.f_spVisibility) && ppu.scanline >= VBLANK_LINES;
  if (isDrawing && NEED_AN_IDLE_PPU.has(address)) report.lateWrites.push([frame, address]);
  write(address, value);
};

// A frame ends as the NMI comes, which may or may not have been taken yet.
function interruptedAt() {
  const word = (at) => cpu.mem[at] | (cpu.mem[at + 1] << 8);
  const isTaken = cpu.REG_PC === word(NMI_VECTOR);
  return isTaken ? word(0x102 + (cpu.REG_SP & 255)) : cpu.REG_PC;
}

cpu.mem[symbols.nes_frames] = 0;
while (!cpu.mem[symbols.nes_frames]) nes.frame();
for (const buttons of pads) {
  for (let bit = 0; bit < 8; bit++) (buttons & (1 << bit) ? nes.buttonDown : nes.buttonUp)(1, bit);
  const wasPlaying = cpu.mem[phase] === playing;
  nes.frame();
  if (wasPlaying && cpu.mem[phase] === playing) {
    report.framesInPlay++;
    const waited = interruptedAt() - symbols.nes_waiting_loop;
    if (waited < 0 || waited >= WAIT_LOOP_BYTES) report.missedFrames.push(frame);
  }
  if (pictures.includes(frame++)) {
    report.pictures.push(Buffer.from(Uint32Array.from(pixels).buffer).toString("base64"));
  }
}
console.log(JSON.stringify(report));
