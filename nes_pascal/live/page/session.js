// One game, from when the console is switched on: its frames, rewinds, edits, reloads and replays.

import { forTests, parse, store } from "./entries.js";
import { cellNamed } from "./grids.js";
import { Machine, PATIENCE } from "./machine.js";
import { reload } from "./reload.js";
import { IDLE, isPressing, Take } from "./take.js";
import { stepAfter, Timeline } from "./timeline.js";

export class Session {
  constructor(rom, sampleRate, battery) {
    this.sampleRate = sampleRate;
    this.begin(new Machine(rom, sampleRate, battery));
  }

  begin(machine) {
    this.firstSaves = machine.saves && machine.firstBattery;
    this.take = null;
    this.goOn(machine, null);
  }

  // No rewind leads back past this, where an older build would be playing.
  goOn(machine, lastStep) {
    this.machine = machine;
    this.timeline = new Timeline(lastStep);
    this.edits = []; // since the last frame
    this.script = []; // what is left of a replay
  }

  get isReplaying() {
    return this.script.length > 0;
  }

  // A game test cannot press anything until its first frame is done, so neither can a player.
  frame(held) {
    const isSetUp = !this.machine.hasBegun;
    const pads = isSetUp && this.machine.readsPads ? IDLE.pads : held;
    if (isPressing(pads)) this.script = [];
    const move = this.script.shift();
    move?.edits.forEach((edit) => this.apply(edit));
    this.run(move?.pads ?? pads, isSetUp);
    if (move || isSetUp) return;
    if (isPressing(pads)) this.take = new Take(this.machine, this.timeline);
    else this.take?.addIdleFrame();
  }

  run(pads, isSetUp) {
    const { machine, edits } = this;
    const state = machine.save();
    machine.hold(pads);
    const cost = machine.workload.measure(() => machine.frame());
    this.timeline.add(state, { pads, edits, isSetUp, ...cost, isBlank: machine.isBlank });
    this.edits = [];
  }

  // The screen is blank during the set-up, and the first update's work shows a frame after it.
  runToFirstPicture() {
    if (!this.machine.isBlank) return;
    while (this.machine.isBlank && this.machine.frames < PATIENCE) this.frame(IDLE.pads);
    this.frame(IDLE.pads);
    this.frame(IDLE.pads);
  }

  // That moment's frame is run again, since no picture is kept.
  seek(position) {
    const { machine, timeline } = this;
    if (!timeline.moments.length) return;
    timeline.position = Math.max(1, Math.min(position, timeline.moments.length));
    const { state, step } = timeline.moments[timeline.position - 1];
    [this.edits, this.script] = [[], []];
    machine.restore(state);
    machine.hold(step.pads);
    machine.silently(() => machine.frame());
  }

  // Says whether the variable can hold what was typed.
  edit(name, text) {
    const isDone = this.apply({ name, text });
    if (isDone) this.take?.laterEdits.push({ name, text });
    return isDone;
  }

  // It goes by name and text, as the edit may have been made in an earlier build.
  apply({ name, text }) {
    const { ram, rom: { state } } = this.machine;
    const cell = cellNamed(state, name);
    const value = cell && parse(cell.leaf, text, state);
    if (value === undefined) return false;
    store(ram, cell, value);
    this.timeline.forgetTheFuture();
    this.edits.push({ name, text, value: forTests(cell.leaf, value) });
    return true;
  }

  // Gives what `reload` does.
  swapIn(rom, pads) {
    const result = reload(this.machine, rom, this.sampleRate, pads);
    const moves = [{ pads, edits: this.edits }, { pads, edits: [] }];
    if (result.reason) this.begin(result.machine);
    else this.goOn(result.machine, afterReload(this.timeline.lastStep, moves.slice(0, result.updates)));
    return result;
  }

  // Goes back to the start of the take, in this ROM. If that gives a `reason`, nothing has changed.
  replay(rom) {
    const { take, machine } = this;
    const present = machine.save();
    take.machine.restore(take.state);
    const result = take.machine.rom === rom ? this.replayAsItWas() : this.replayAfterReload(rom);
    if (result.reason) machine.restore(present);
    else take.laterEdits.forEach((edit) => this.apply(edit));
    return result;
  }

  replayAsItWas() {
    const { machine, before, moves: [first, ...rest] } = this.take;
    this.goOn(machine, before);
    this.edits = [...first.edits]; // its state has them already
    this.script = [{ pads: first.pads, edits: [] }, ...rest];
    return {};
  }

  replayAfterReload(rom) {
    const { machine, before, moves: [first, second = IDLE, ...rest] } = this.take;
    const result = machine.silently(() => reload(machine, rom, this.sampleRate, first.pads, second.pads));
    if (result.reason) return result;
    const moves = [first, { pads: second.pads, edits: [] }, ...rest];
    this.goOn(result.machine, afterReload(before, moves.slice(0, result.updates)));
    second.edits.forEach((edit) => this.apply(edit));
    this.script = moves.slice(result.updates);
    return result;
  }
}

// The updates that a reload has run are steps too.
const afterReload = (last, moves) => moves.reduce((step, move) => stepAfter(step, { ...move, wasReloaded: true }), last);
