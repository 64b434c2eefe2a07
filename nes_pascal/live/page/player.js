// Runs the game in time with the display, and swaps in each new build.

import { Machine } from "./machine.js";
import { readPads } from "./pads.js";
import { reload } from "./reload.js";
import { Speaker } from "./speaker.js";
import * as view from "./view.js";
import { element } from "./view.js";

const FRAME_MILLISECONDS = 1000 / 60.0988;
const MOST_FRAMES_AT_ONCE = 3;
const TABLE_MILLISECONDS = 100;

const speaker = new Speaker();
const { sampleRate } = speaker.context;
let machine = null;
let playing = ""; // the ROM's name
let isPaused = false;
let events = null;

function advance(frames) {
  try {
    for (let n = 0; n < frames; n++) {
      machine.hold(readPads());
      machine.frame();
    }
  } catch (error) {
    view.say(`The game has crashed: ${error.message}`);
  }
  speaker.flush(element("sound").checked);
  if (machine.pixels) view.drawPicture(machine.pixels);
}

function install(next, message) {
  machine = next;
  machine.onSample = speaker.add;
  view.say(message);
  advance(1);
  element("screen").dataset.shownAt = Date.now();
  view.listVariables(machine.rom.state);
  view.showValues(machine);
}

function receive({ names, name, rom, errors }) {
  if (rom && (name !== playing || !machine)) {
    install(new Machine(rom, sampleRate), "Started.");
  } else if (rom && JSON.stringify(rom) !== JSON.stringify(machine.rom)) {
    const { machine: next, reason, tasks = [] } = element("restart").checked
      ? { machine: new Machine(rom, sampleRate), reason: "“Always restart” is on" }
      : reload(machine, rom, sampleRate, readPads());
    const again = tasks.length ? ` These tasks began again: ${tasks.join(", ")}.` : "";
    install(next, reason ? `Restarted, because ${reason}.` : `Reloaded where you were.${again}`);
  }
  playing = name || playing;
  view.listRoms(names, name);
  view.showErrors(errors);
}

function connect() {
  const wanted = new URLSearchParams(location.search).get("rom") ?? "";
  events?.close();
  events = new EventSource(`events?${new URLSearchParams({ rom: wanted })}`);
  events.onopen = () => view.showConnection(true);
  events.onmessage = (event) => receive(JSON.parse(event.data));
  events.onerror = () => {
    view.showConnection(false);
    if (events.readyState === EventSource.CLOSED) setTimeout(connect, 1000); // else it retries itself
  };
}

function pause(on) {
  isPaused = on;
  element("pause").textContent = on ? "Play" : "Pause";
  if (machine) view.showValues(machine);
}

const ACTIONS = {
  pause: () => pause(!isPaused),
  step: () => {
    if (machine) advance(1);
    pause(true);
  },
  reset: () => machine && install(new Machine(machine.rom, sampleRate), "Reset."),
};
const SHORTCUTS = { p: ACTIONS.pause, n: ACTIONS.step, r: ACTIONS.reset };

let due = 0;
function tick(now) {
  requestAnimationFrame(tick);
  const frames = Math.ceil((now - due) / FRAME_MILLISECONDS);
  if (frames <= 0) return;
  due = frames > MOST_FRAMES_AT_ONCE ? now : due + frames * FRAME_MILLISECONDS;
  if (machine && !isPaused && !machine.nes.crashed) advance(Math.min(frames, MOST_FRAMES_AT_ONCE));
}

function start() {
  for (const [id, action] of Object.entries(ACTIONS)) element(id).onclick = action;
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey)) SHORTCUTS[event.key.toLowerCase()]?.();
  });
  element("rom").onchange = ({ target }) => {
    history.replaceState(null, "", `?${new URLSearchParams({ rom: target.value })}`);
    target.blur();
    connect();
  };
  element("restart").checked = localStorage.getItem("restart") === "true";
  element("restart").onchange = ({ target }) => localStorage.setItem("restart", target.checked);
  setInterval(() => machine && view.showValues(machine), TABLE_MILLISECONDS);
  requestAnimationFrame(tick);
  connect();
}

if (globalThis.jsnes) {
  start();
} else {
  view.showErrors(
    "The emulator, jsnes, could not be loaded from the internet.\n" +
      "To play offline, run `npm install jsnes@3` in the project, and start nes-pascal again.",
  );
}
