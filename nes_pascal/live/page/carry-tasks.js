// Carries the instances of tasks over. An address is carried as the label that it stands for, and
// only within a task whose code is the same. An edited task starts again, with its last arguments.

import { Unsafe } from "./carrier.js";
import { sameKind, translate } from "./carry-globals.js";

// One instance of one build, in some copy of its memory.
class Instance {
  constructor(state, name, number, ram) {
    Object.assign(this, state.instances[name], { symbols: state.symbols, number, ram });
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
    const valueOf = (input) => {
      if (input.isIndex) return this.first + this.number;
      if (!input.bytes.every(Boolean)) return undefined;
      const [low, high = 0] = this.read(input.bytes);
      const value = low + 256 * high;
      return input.low < 0 && value >> (8 * input.size - 1) ? value - 256 ** input.size : value;
    };
    return new Map(this.tasks[key].inputs.map((input) => [input.path.toLowerCase(), [input, valueOf(input)]]));
  }
}

// For each address at which a task starts, a function that notes its arguments, given register X.
export function argumentNotes(state, ram, notes) {
  const byAddress = new Map();
  for (const [name, { first, count, tasks }] of Object.entries(state.instances)) {
    for (const [key, task] of Object.entries(tasks)) {
      byAddress.set(state.symbols[task.labels[0]], (x) => {
        const number = count > 1 ? x - first : 0;
        notes.set(`${name} ${number} ${key}`, new Instance(state, name, number, ram).arguments(key));
      });
    }
  }
  return byAddress;
}

function isUnchanged(carrier, before, after, label) {
  const keepsItsNumbers = (type) => (carrier.numbers[type] ?? []).every((to, from) => to === from);
  const sizes = (task) => task.memory.map((run) => run[2]).join();
  const isSame = before.digest === after.digest && sizes(before) === sizes(after);
  return isSame && after.labels[label] && before.handles.every(keepsItsNumbers);
}

function restart(carrier, fresh, key, given) {
  const task = fresh.tasks[key];
  for (const input of task.inputs.filter((each) => each.bytes.some(Boolean))) {
    const [earlier, held] = given?.get(input.path.toLowerCase()) ?? [];
    const isKnown = held !== undefined && sameKind(earlier, input);
    const value = isKnown ? translate(held, earlier, input, carrier.numbers) : undefined;
    if (value === undefined) throw new Unsafe(`task ${task.name} has no value for ${input.path} to start again with`);
    input.bytes.forEach((run, n) => run && fresh.write([run], [(value >> (8 * n)) & 255]));
  }
}

function carryInstance(carrier, name, old, fresh) {
  const chain = old.chain();
  // A level is left out if the one above it can no longer be running its task.
  let depth = 0;
  for (let keys = Object.keys(fresh.tasks).filter((key) => fresh.tasks[key].isStarted); depth < chain.length; ) {
    const { key, label } = chain[depth];
    if (!keys.includes(key)) break;
    depth++;
    if (!isUnchanged(carrier, old.tasks[key], fresh.tasks[key], label)) break;
    keys = fresh.tasks[key].reaches[label];
  }
  if (chain.length && !depth) throw new Unsafe(`${name} was running ${old.tasks[chain[0].key].name}, which it no longer can`);
  let goOnAt = null;
  chain.slice(0, depth).forEach(({ key, label }, level) => {
    const [before, after] = [old.tasks[key], fresh.tasks[key]];
    const isKept = isUnchanged(carrier, before, after, label) && (level + 1 < depth || depth === chain.length);
    if (isKept) fresh.write(after.memory, old.read(before.memory));
    else restart(carrier, fresh, key, label ? carrier.old.taskArguments.get(`${name} ${old.number} ${key}`) : old.arguments(key));
    if (after.back) fresh.writeAddress(after.back, goOnAt);
    goOnAt = after.labels[isKept ? label : 0];
    const note = `${name} ${old.number} ${key}`;
    if (isKept) carrier.fresh.taskArguments.set(note, translated(carrier, carrier.old.taskArguments.get(note)));
  });
  fresh.writeAddress(fresh.address, goOnAt);
}

// Arguments outlive this reload only if their meaning has.
function translated(carrier, given) {
  const renumbered = ([name, [input, value]]) => [name, [input, carrier.numbers[input.type]?.[value] ?? value]];
  return new Map([...(given ?? [])].map(renumbered));
}

export function carryTasks(carrier) {
  const { before, after, start, now, fresh } = carrier;
  for (const name of Object.keys(before.instances).filter((each) => each in after.instances)) {
    const [earlier, later] = [before.instances[name], after.instances[name]];
    if (earlier.first !== later.first || earlier.count > later.count) throw new Unsafe(`${name} has lost some of its elements`);
    for (let number = 0; number < earlier.count; number++) {
      const [atStartUp, old] = [start, now].map(({ ram }) => new Instance(before, name, number, ram));
      const everything = [...earlier.address, ...Object.values(earlier.tasks).flatMap((task) => task.memory)];
      const isUntouched = old.read(everything).join() === atStartUp.read(everything).join();
      if (!isUntouched) carryInstance(carrier, name, old, new Instance(after, name, number, fresh.ram));
    }
  }
}
