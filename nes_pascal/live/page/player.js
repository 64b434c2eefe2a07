// Runs the game in time with the display, and swaps in each new build.

import { Battery } from "../../web/common/battery.js";
import { forgetTaps, readPads } from "../../web/common/pads.js";
import { Speaker } from "../../web/common/speaker.js";
import { keepTime } from "../../web/common/television.js";
import { Connection } from "./connection.js";
import { namedLeaves } from "./leaves.js";
import { Machine } from "./machine.js";
import { reload } from "./reload.js";
import { listenFor } from "./shortcuts.js";
import * as view from "./view.js";
import { element } from "./view.js";

const TABLE_MILLISECONDS = 100;

const speaker = new Speaker();
const { sampleRate } = speaker.context;
let machine = null;
let playing = ""; // the ROM's name
let battery = null; // of that ROM
let refusal = ""; // why it cannot be played
let isPaused = false;

const switchOn = (rom) => new Machine(rom, sampleRate, battery.read() ?? machine?.battery);
const isRunning = () => machine && !isPaused && !machine.nes.crashed;

// A game that is stopped gets only the keys that are still down.
function pads() {
  if (!isRunning()) forgetTaps();
  return readPads();
}

function play(run) {
  try {
    run();
  } catch (error) {
    view.say(`The game has crashed: ${error.message}`);
  }
  battery.keep(machine);
  speaker.flush(element("sound").checked);
  if (machine.pixels) view.drawPicture(machine.pixels);
}

function advance(frames) {
  play(() => {
    for (let n = 0; n < frames; n++) {
      machine.hold(pads());
      machine.frame();
    }
  });
}

function install(next, message) {
  if (!isRunning()) forgetTaps();
  machine = next;
  view.say(message);
  if (isPaused) play(() => machine.runToFirstPicture());
  machine.onSample = speaker.add;
  if (!machine.nes.crashed) advance(1);
  element("screen").dataset.shownAt = Date.now();
  view.showCartridge(machine);
  view.listVariables(namedLeaves(machine.rom.state));
  view.showValues(machine);
}

function eject() {
  machine = null;
  view.showNoGame();
}

function reasonToRestart(rom) {
  if (rom.source !== machine.rom.source) return `the program is now ${rom.source}`;
  return element("restart").checked ? "“Always restart” is on" : "";
}

function swapIn(rom) {
  const given = reasonToRestart(rom);
  const { machine: next, reason, tasks = [], notes = [] } = given
    ? { machine: switchOn(rom), reason: given }
    : reload(machine, rom, sampleRate, pads());
  const again = tasks.length ? [`These tasks began again: ${tasks.join(", ")}.`] : [];
  install(next, reason ? `Restarted, because ${reason}.` : ["Reloaded where you were.", ...again, ...notes].join(" "));
}

function receive({ project, name, rom, build }) {
  if (name !== playing || rom?.refusal) eject();
  if (name !== playing) [battery, refusal] = [new Battery(`saves ${project} ${name}`, view.say), ""];
  playing = name;
  refusal = rom?.refusal ?? refusal;
  const isNew = Boolean(rom) && !refusal && JSON.stringify(rom) !== JSON.stringify(machine?.rom);
  if (isNew && machine) swapIn(rom);
  else if (isNew) install(switchOn(rom), "Started.");
  else if (build.errors && !machine?.nes.crashed) view.say("");
  view.listRoms(build.names, name);
  view.showBuild(build, { name, refusal, isNew, isPlaying: Boolean(machine) });
}

function pause(on) {
  isPaused = on;
  forgetTaps();
  element("pause").textContent = on ? "Play" : "Pause";
  if (machine) view.showValues(machine);
}

const ACTIONS = {
  pause: () => pause(!isPaused),
  step: () => {
    if (machine) advance(1);
    pause(true);
  },
  reset: () => machine && install(switchOn(machine.rom), "Reset."),
  erase: () => {
    battery.erase();
    install(new Machine(machine.rom, sampleRate), "Erased the saved games, and reset.");
  },
};

function start() {
  const connection = new Connection({ onEvent: receive, onLive: view.showConnection });
  for (const [id, action] of Object.entries(ACTIONS)) element(id).onclick = action;
  listenFor({
    p: { run: ACTIONS.pause },
    n: { run: ACTIONS.step, repeats: true },
    r: { run: ACTIONS.reset },
  });
  element("rom").onchange = ({ target }) => connection.choose(target.value);
  element("restart").checked = localStorage.getItem("restart") === "true";
  element("restart").onchange = ({ target }) => localStorage.setItem("restart", target.checked);
  setInterval(() => machine && view.showValues(machine), TABLE_MILLISECONDS);
  keepTime((frames) => isRunning() && advance(frames));
}

start();
