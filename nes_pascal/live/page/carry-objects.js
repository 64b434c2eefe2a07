// Carries which objects are taken. They match by kind and place. See runtime/world/objects.s.

function namesOf({ objects }) {
  const seen = new Map();
  return objects.map(String).map((name) => `${name} ${seen.set(name, (seen.get(name) ?? 0) + 1).get(name)}`);
}

// Into a machine that has just shown the world. An object that is new or has moved comes at once.
export function carryObjects({ now, before, fresh, notes }, level) {
  const [source, target] = [before.symbols, fresh.symbols];
  if (!("nes_taken_objects" in source && "nes_taken_objects" in target)) return;
  const [earlier, later] = [namesOf(level), namesOf(fresh.level)];
  const numbers = new Map(later.map((name, number) => [name, number]));
  const isTaken = (number) => now.ram[source.nes_taken_objects + (number >> 3)] & (1 << (number & 7));
  const taken = [...earlier.keys()].filter(isTaken).map((from) => [from, numbers.get(earlier[from])]);
  fresh.ram.fill(0, target.nes_taken_objects, target.nes_taken_objects + Math.ceil(later.length / 8));
  for (const [, to] of taken) {
    if (to !== undefined) fresh.ram[target.nes_taken_objects + (to >> 3)] |= 1 << (to & 7);
  }
  if (taken.some(([from, to]) => to !== undefined && to !== from)) {
    notes.push("Objects have new numbers, so those in your variables are out of date.");
  }
  if (String(earlier) === String(later) && !now.ram[source.nes_object_scan]) {
    fresh.ram.set(now.ram.slice(source.nes_object_zone, source.nes_object_zone + 4), target.nes_object_zone);
  }
}
