// Finds tile numbers that the game took from a screen, and that the new build gives to other tiles.
// They cannot be translated: a byte that equals one may as well be a score.

import { Unsafe } from "./carrier.js";
import { countOf, isInteger, read } from "./leaves.js";
import { Machine, PATIENCE, SCREEN_TILES } from "./machine.js";

// Whatever the reload carries over that could be a tile's number.
function carriedNumbers({ before, start, now }) {
  const drawn = now.tiles.subarray(0, SCREEN_TILES).filter((tile, offset) => tile !== start.tiles[offset]);
  const numbers = new Set(drawn);
  for (const leaf of before.leaves.filter(isInteger)) {
    const values = ({ ram }) => Array.from({ length: countOf(leaf) }, (_, element) => read(ram, leaf, element));
    const [first, held] = [values(start), values(now)];
    if (held.some((value, element) => value !== first[element])) held.forEach((value) => numbers.add(value));
  }
  return numbers;
}

// In a machine of its own, since showing a screen wipes what the game has drawn.
function tilesAsLoaded({ rom }, screen) {
  const machine = new Machine(rom);
  if (!machine.settle(PATIENCE) || !machine.showScreens(screen, 0)) {
    throw new Unsafe(`screen ${rom.state.screens[screen]} could not be loaded`);
  }
  return machine.snapshot().tiles.subarray(0, SCREEN_TILES);
}

// Some of its places may have been painted over, so it has kept its number if half of them have.
function isRenumbered(tile, earlier, later) {
  const places = later.filter((_, offset) => earlier[offset] === tile);
  return 2 * places.filter((each) => each === tile).length < places.length;
}

export function checkCopiedTiles(carrier) {
  const { old, fresh, before, numbers } = carrier;
  const carried = old.tilesRead.size && old.chr !== fresh.chr ? carriedNumbers(carrier) : new Set();
  for (const [screen, tiles] of old.tilesRead) {
    if (!screen) continue; // without a screen, all tiles are numbered ones
    const [name, moved] = [before.screens[screen], numbers.screen[screen]];
    const kept = [...tiles].filter((tile) => carried.has(tile));
    if (kept.length) {
      if (moved < 0) throw new Unsafe(`screen ${name} is no longer in the ROM`);
      const [earlier, later] = [tilesAsLoaded(old, screen), tilesAsLoaded(fresh, moved)];
      if (kept.some((tile) => isRenumbered(tile, earlier, later))) {
        throw new Unsafe(`a tile that nes.get_tile read from screen ${name} now has another number`);
      }
    }
    if (moved > 0) for (const tile of tiles) fresh.noteRead(moved, tile);
  }
}
