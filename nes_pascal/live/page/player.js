// Runs the game in time with the display, swaps in each new build, and joins the controls to it.

import { Battery } from "../../web/common/battery.js";
import { forgetTaps, readPads } from "../../web/common/pads.js";
import { Speaker } from "../../web/common/speaker.js";
import { keepTime } from "../../web/common/television.js";
import { Connection } from "./connection.js";
import { element, recall, remember } from "./dom.js";
import { startKeys } from "./keys-view.js";
import { showMeter } from "./meter-view.js";
import { showPanel } from "./panels.js";
import { record, send } from "./recording.js";
import { isRewindHeld, isWindingBack, showPosition, startRewind } from "./rewind-view.js";
import { Session } from "./session.js";
import { listenFor } from "./shortcuts.js";
import { isPressing } from "./take.js";
import { showTest } from "./test-view.js";
import { startVariables } from "./variables-view.js";
import * as view from "./view.js";

const TOOLS_MILLISECONDS = 100;
const REWIND_SPEED = 2;

const speaker = new Speaker();
const { sampleRate } = speaker.context;
let session = null;
let playing = ""; // the ROM's name
let battery = null; // of that ROM
let refusal = ""; // why it cannot be played
let isPaused = false;
let pausesAfterReplay = false;
let areToolsStale = false;

const switchOn = (rom) => new Session(rom, sampleRate, battery.read() ?? session?.machine.battery);
const isRunning = () => session && !isPaused && !isRewindHeld() && !session.machine.nes.crashed;

// A game that is stopped gets only the keys that are still down.
function pads() {
  if (!isRunning()) forgetTaps();
  return readPads();
}

function showTools() {
  areToolsStale = false;
  showPanel(session?.machine);
  showMeter(session?.timeline);
  showPosition(session?.timeline);
  element("replay").disabled = !session?.take;
  element("replaying").hidden = !session?.isReplaying;
}

function play(run) {
  try {
    run();
  } catch (error) {
    view.say(`The game has crashed: ${error.message}`);
  }
  const { machine } = session;
  battery.keep(machine);
  speaker.flush(element("sound").checked);
  if (machine.pixels) view.drawPicture(machine.pixels);
  areToolsStale = true;
}

function advance(frames) {
  const isReplayOver = () => pausesAfterReplay && !session.isReplaying;
  play(() => {
    for (let n = 0; n < frames && !isReplayOver(); n++) {
      const held = pads();
      if (isPressing(held)) pausesAfterReplay = false; // the user has taken over
      session.frame(held);
    }
  });
  if (isReplayOver()) pause(true);
}

function install(next, message) {
  if (pausesAfterReplay) pause(true);
  if (!isRunning()) forgetTaps();
  session = next;
  view.say(message);
  if (session.isReplaying && isPaused) {
    pause(false);
    pausesAfterReplay = true;
  }
  if (isPaused) play(() => session.runToFirstPicture());
  session.machine.onSample = speaker.add;
  if (!session.machine.nes.crashed) advance(1);
  element("screen").dataset.shownAt = Date.now();
  view.showCartridge(session.machine);
  showTools();
}

function eject() {
  session = null;
  view.showNoGame();
  showTools();
}

function reasonToRestart(rom) {
  if (rom.source !== session.machine.rom.source) return `the program is now ${rom.source}`;
  return element("restart").checked ? "“Always restart” is on" : "";
}

function told(opening, { tasks = [], notes = [] }) {
  return [opening, ...(tasks.length ? [`These tasks began again: ${tasks.join(", ")}.`] : []), ...notes].join(" ");
}

function swapIn(rom) {
  const given = reasonToRestart(rom);
  if (given) return install(switchOn(rom), `Restarted, because ${given}.`);
  const replayed = element("replay-edits").checked && session.take && session.replay(rom);
  if (replayed && !replayed.reason) return install(session, told("Went back to replay your last moves on the new build.", replayed));
  const result = session.swapIn(rom, pads());
  const opening = replayed ? `Reloaded where you were. There is no replay, because ${replayed.reason}.` : "Reloaded where you were.";
  install(session, result.reason ? `Restarted, because ${result.reason}.` : told(opening, result));
}

function receive({ project, name, rom, build }) {
  if (name !== playing || rom?.refusal) eject();
  if (name !== playing) [battery, refusal] = [new Battery(`saves ${project} ${name}`, view.say), ""];
  playing = name;
  refusal = rom?.refusal ?? refusal;
  const isNew = Boolean(rom) && !refusal && JSON.stringify(rom) !== JSON.stringify(session?.machine.rom);
  if (isNew && session) swapIn(rom);
  else if (isNew) install(switchOn(rom), "Started.");
  else if (build.errors && !session?.machine.nes.crashed) view.say("");
  view.listRoms(build.names, name);
  view.showBuild(build, { name, refusal, isNew, isPlaying: Boolean(session) });
}

function pause(on) {
  [isPaused, pausesAfterReplay] = [on, false];
  forgetTaps();
  element("pause").textContent = on ? "Play" : "Pause";
  if (areToolsStale) showTools();
}

function seek(position) {
  if (session.machine.nes.crashed) view.say("");
  if (pausesAfterReplay) pause(true);
  play(() => session.seek(position));
}

function edit(name, text) {
  const isDone = session.edit(name, text);
  if (isDone) showTools();
  return isDone;
}

// Each needs a game.
const ACTIONS = {
  step: () => {
    advance(1);
    pause(true);
  },
  reset: () => install(switchOn(session.machine.rom), "Reset."),
  replay: () => {
    const result = session.replay(session.machine.rom);
    if (result.reason) view.say(`There is no replay, because ${result.reason}.`);
    else install(session, told("Went back to replay your last moves.", result));
  },
  "make-test": () =>
    play(() => {
      const outcome = record(session, playing);
      showTest(outcome.recording ? send(outcome.recording) : outcome);
    }),
  erase: () => {
    battery.erase();
    install(new Session(session.machine.rom, sampleRate), "Erased the saved games, and reset.");
  },
};

function tick(frames) {
  if (session && isWindingBack()) seek(session.timeline.position - REWIND_SPEED * frames);
  else if (isRunning()) advance(frames);
}

function start() {
  const connection = new Connection({ onEvent: receive, onLive: view.showConnection });
  const ifPlaying = (action) => (value) => session && action(value);
  for (const [id, action] of Object.entries(ACTIONS)) element(id).onclick = ifPlaying(action);
  element("pause").onclick = () => pause(!isPaused);
  const rewind = startRewind({
    key: "Backspace",
    stepBack: ifPlaying(() => {
      seek(session.timeline.position - 1);
      showTools();
    }),
    seek: ifPlaying((position) => {
      seek(position);
      pause(true);
    }),
  });
  const shortcuts = {
    p: { run: element("pause").onclick },
    n: { run: element("step").onclick, repeats: true },
    r: { run: element("reset").onclick },
    backspace: { run: rewind },
  };
  listenFor(shortcuts);
  startKeys(Object.keys(shortcuts));
  startVariables(edit);
  element("rom").onchange = ({ target }) => connection.choose(target.value);
  for (const id of ["restart", "replay-edits"]) {
    element(id).checked = recall(id) === true;
    element(id).onchange = ({ target }) => remember(id, target.checked);
  }
  setInterval(() => areToolsStale && showTools(), TOOLS_MILLISECONDS);
  keepTime(tick);
}

start();
