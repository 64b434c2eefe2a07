// Carries the instances of tasks over. An address is carried as the label that it stands for, and
// only within a task whose code is the same. An edited task starts again, with its last arguments.

import { Unsafe } from "./carrier.js";
import { places, sameKind, translate, translateShared } from "./carry-globals.js";
import { byteOf, valueOf } from "./leaves.js";

// One instance of one build, in some copy of its memory.
class Instance {
  constructor(state, name, number, ram) {
    Object.assign(this, state.instances[name], { symbols: state.symbols, name, number, ram });
  }

  noteOf(key) {
    return `${this.name} ${this.number} ${key}`;
  }

  // A task that has begun may have changed them since.
  latestArguments(machine, key, label) {
    return label ? (machine.taskArguments.get(this.noteOf(key)) ?? new Map()) : this.arguments(key);
  }

  addresses([symbol, offset, length]) {
    return Array.from({ length }, (_, n) => this.symbols[symbol] + offset + this.number * length + n);
  }

  read(runs) {
    return runs.flatMap((run) => this.addresses(run)).map((address) => this.ram[address]);
  }

  write(runs, bytes) {
    runs.flatMap((run) => this.addresses(run)).forEach((address, n) => (this.ram[address] = bytes[n]));
  }

  writeAddress(runs, label) {
    const address = label ? this.symbols[label] - 1 : 0;
    this.write(runs, [address >> 8, address & 255]);
  }

  // Its tasks, outermost first, each with the number of the label at which it will go on.
  chain() {
    const levels = [];
    for (let runs = this.address; runs; ) {
      const [high, low] = this.read(runs);
      if (high === 0) break;
      const stopsAt = (task) => task.labels.findIndex((label) => this.symbols[label] === 256 * high + low + 1);
      const key = Object.keys(this.tasks).find((each) => stopsAt(this.tasks[each]) >= 0);
      if (!key) throw new Unsafe("a task's memory has been overwritten");
      levels.unshift({ key, label: stopsAt(this.tasks[key]) });
      runs = this.tasks[key].back;
    }
    return levels;
  }

  // By name. One that the task never reads is not in memory.
  arguments(key) {
    const held = (input) => {
      if (input.isIndex) return this.first + this.number;
      if (!input.bytes.every(Boolean)) return undefined;
      return valueOf(input, this.read(input.bytes));
    };
    return new Map(this.tasks[key].inputs.map((input) => [input.path.toLowerCase(), [input, held(input)]]));
  }
}

// For each address at which a task starts, functions that note its arguments, given register X.
// On a big board, other banks have other code at that address.
export function argumentNotes(state, ram, notes) {
  const byAddress = new Map();
  for (const [name, { first, count, tasks }] of Object.entries(state.instances)) {
    for (const [key, task] of Object.entries(tasks)) {
      const [label, { symbols }] = [task.labels[0], state];
      const [address, bank] = [symbols[`${label}_here`] ?? symbols[label], symbols[`${label}_bank`]];
      const note = (x) => {
        if (bank !== undefined && ram[symbols.nes_window_bank] !== bank) return;
        const instance = new Instance(state, name, count > 1 ? x - first : 0, ram);
        notes.set(instance.noteOf(key), instance.arguments(key));
      };
      byAddress.set(address, [...(byAddress.get(address) ?? []), note]);
    }
  }
  return byAddress;
}

// Whether the bytes of a task's frame mean the same in the new build.
function canGoOn(carrier, before, after, label, given) {
  const keepsItsNumbers = (type) => (carrier.numbers[type] ?? []).every((to, from) => to === from);
  const isGone = ([input, at]) => input.type === "text" && at !== undefined && !(carrier.numbers.text[at] >= 0);
  const sizes = (task) => task.memory.map((run) => run[2]).join();
  const isSame = before.digest === after.digest && sizes(before) === sizes(after);
  return isSame && after.labels[label] && before.handles.every(keepsItsNumbers) && ![...given.values()].some(isGone);
}

// A literal moves with the code before it. Its parameter's bytes may have been reused since the start.
function followTexts(carrier, fresh, key, given) {
  const held = fresh.arguments(key);
  return new Map([...given].map(([name, [input, at]]) => {
    if (input.type !== "text" || at === undefined) return [name, [input, at]];
    const [[own, value], moved] = [held.get(name), carrier.numbers.text[at]];
    if (value === at) fresh.write(own.bytes, [moved & 255, moved >> 8]);
    return [name, [own, moved]];
  }));
}

// An argument's tag may not be in memory, so any of its variants may be in use.
const translateInput = (held, from, to, numbers) => (from.conditions || to.conditions ? translateShared : translate)(held, from, to, numbers);

function restart(carrier, fresh, key, given) {
  const task = fresh.tasks[key];
  carrier.restartedTasks.add(task.name);
  for (const input of task.inputs.filter((each) => each.bytes.some(Boolean))) {
    const [earlier, held] = given.get(input.path.toLowerCase()) ?? [];
    const isKnown = held !== undefined && sameKind(earlier, input);
    const value = isKnown ? translateInput(held, earlier, input, carrier.numbers) : undefined;
    if (value === undefined) throw new Unsafe(`task ${task.name} has no value for ${input.path} to start again with`);
    input.bytes.forEach((run, n) => run && fresh.write([run], [byteOf(value, n)]));
  }
}

// The levels that survive, outermost first. The last may have to start again.
function surviving(carrier, old, fresh) {
  const hasMoved = old.number !== fresh.number || old.first !== fresh.first;
  const levels = [];
  let possible = Object.keys(fresh.tasks).filter((key) => fresh.tasks[key].isStarted);
  for (const { key, label } of old.chain()) {
    if (!possible.includes(key)) {
      if (!levels.length) throw new Unsafe(`${old.shape.path} was running ${old.tasks[key].name}, which it no longer can`);
      levels.at(-1).isKept = false;
      break;
    }
    const given = old.latestArguments(carrier.old, key, label);
    const isKept = !hasMoved && canGoOn(carrier, old.tasks[key], fresh.tasks[key], label, given);
    levels.push({ key, label, given, isKept });
    if (!isKept) break;
    possible = fresh.tasks[key].reaches[label];
  }
  return levels;
}

function carryInstance(carrier, old, fresh) {
  let goOnAt = null;
  for (const { key, label, given, isKept } of surviving(carrier, old, fresh)) {
    const task = fresh.tasks[key];
    if (isKept) {
      fresh.write(task.memory, old.read(old.tasks[key].memory));
      carrier.fresh.taskArguments.set(fresh.noteOf(key), followTexts(carrier, fresh, key, given));
    } else {
      restart(carrier, fresh, key, given);
    }
    if (task.back) fresh.writeAddress(task.back, goOnAt);
    goOnAt = task.labels[isKept ? label : 0];
  }
  fresh.writeAddress(fresh.address, goOnAt);
}

// Whether the new set-up has started it with other arguments than the old one did.
function isSetUpAnew(carrier, atStartUp, fresh) {
  const [[first], [second]] = [atStartUp.chain(), fresh.chain()];
  if (first?.label !== 0 || second?.label !== 0) return false;
  const earlier = atStartUp.arguments(first.key);
  return [...fresh.arguments(second.key)].some(([name, [input, value]]) => {
    const [before, held] = earlier.get(name) ?? [];
    return value !== undefined && !input.isIndex && (held === undefined || translateInput(held, before, input, carrier.numbers) !== value);
  });
}

export function carryTasks(carrier) {
  const { before, after, start, now } = carrier;
  for (const name of Object.keys(before.instances).filter((each) => each in after.instances)) {
    const [earlier, later] = [before.instances[name], after.instances[name]];
    if (earlier.shape.indexes.length !== later.shape.indexes.length) throw new Unsafe(`${later.shape.path} has another type`);
    places(earlier.shape, later.shape).forEach((place, number) => {
      const [atStartUp, old] = [start, now].map(({ ram }) => new Instance(before, name, number, ram));
      const fresh = new Instance(after, name, place, carrier.fresh.ram);
      const everything = [...earlier.address, ...Object.values(earlier.tasks).flatMap((task) => task.memory)];
      const isUntouched = old.read(everything).join() === atStartUp.read(everything).join();
      if (!isUntouched && !isSetUpAnew(carrier, atStartUp, fresh)) carryInstance(carrier, old, fresh);
    });
  }
}
