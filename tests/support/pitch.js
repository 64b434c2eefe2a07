// Plays a ROM in jsnes, and prints the samples of each frame.

import { readFileSync } from "node:fs";
import * as jsnes from "jsnes";

const { image, frames, sampleRate } = JSON.parse(readFileSync(0, "utf-8"));
const heard = [];
const nes = new jsnes.NES({
  sampleRate,
  onFrame: () => {},
  onAudioSample: (left, right) => heard.at(-1).push(Math.round((left + right) * 10000)),
});
nes.loadROM(Uint8Array.from(Buffer.from(image, "base64")));
while (heard.length < frames) {
  heard.push([]);
  nes.frame();
}
console.log(JSON.stringify(heard));
