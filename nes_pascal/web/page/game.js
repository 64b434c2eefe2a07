// Plays the one game that an exported page holds.

import { Battery } from "../common/battery.js";
import { Console } from "../common/console.js";
import { BITS, readPads } from "../common/pads.js";
import { Speaker } from "../common/speaker.js";
import { keepTime, Television } from "../common/television.js";
import { Menu } from "./menu.js";
import { TouchPad } from "./touch.js";

const CLOSING = BITS.A | BITS.B | BITS.START; // the menu

const game = JSON.parse(document.getElementById("game").textContent);
const television = new Television(document.getElementById("screen"));
const touchPad = new TouchPad(document.querySelector("main"));
const speaker = new Speaker();
const menu = new Menu({ onOpen: () => (stale = [~0, ~0]), onClose: resume });
const battery = new Battery(game.storageKey, warnOnce);
let machine = null;
let stale = [0, 0]; // buttons that are still down from before the menu opened or closed
let hasWarned = false;

function warnOnce(text) {
  if (!hasWarned) menu.open(text);
  hasWarned = true;
}

function switchOn() {
  machine = new Console(game, speaker.context.sampleRate, battery.read() ?? machine?.battery);
  machine.onSample = speaker.add;
  battery.note(machine);
}

// If it went on, its next save would undo those of the other tab.
const isOvertaken = () => machine.saves && battery.hasChangedElsewhere;

function resume() {
  if (isOvertaken() || machine.nes.crashed) switchOn();
  speaker.wake();
}

function freshPads() {
  const [first, second] = readPads();
  const down = [first | touchPad.read(), second];
  stale = down.map((buttons, pad) => stale[pad] & buttons);
  const fresh = down.map((buttons, pad) => buttons & ~stale[pad]);
  if (menu.isOpen) stale = down;
  return fresh;
}

function advance(frames) {
  if (menu.isOpen) {
    if (freshPads().some((buttons) => buttons & CLOSING)) menu.close();
    return;
  }
  try {
    for (let n = 0; n < frames; n++) {
      machine.hold(freshPads());
      machine.frame();
    }
  } catch (error) {
    menu.open(`The game has crashed, and will start again: ${error.message}`);
  }
  battery.keep(machine);
  speaker.flush(menu.wantsSound);
  if (machine.pixels) television.draw(machine.pixels);
}

switchOn();
if (machine.saves) battery.tryOut();
addEventListener("storage", () => {
  if (isOvertaken()) menu.open("The game has saved in another tab, so this one will start again from there.");
});
keepTime(advance);
