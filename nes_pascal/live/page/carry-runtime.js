// Carries the runtime's state and video memory over. The symbols are those of runtime/*/*.s.

import { Unsafe } from "./carrier.js";
import { carryAreas, drawsAreas } from "./carry-areas.js";
import { carryMusic } from "./carry-music.js";
import { carryStatus, carryWorld } from "./carry-world.js";
import { SCREEN_TILES } from "./machine.js";

const NAMETABLE_BYTES = 1024;
const REDRAW = 0x80;

// The new game hides only those of these entries that it has filled itself.
const isForDrawnFigures = ({ symbols }, entry) => symbols.nes_first_free <= 4 * entry && 4 * entry < symbols.nes_last_free;

function carrySprites(carrier) {
  carrier.numbers.sprite.forEach((to, from) => {
    if (to < 0 || isForDrawnFigures(carrier.before, from)) return;
    for (let field = 0; field < 4; field++) carrier.carry("nes_oam", 4 * from + field, 4 * to + field);
    carrier.carry("nes_sprite_y", from, to);
  });
}

const hasWideFrames = ({ symbols }) => "nes_metasprite_animation_low" in symbols;

// Banks share addresses, so a frame is sought among those in the bank of the metasprite's figure.
function frameAt(machine, metasprite, address) {
  const { symbols } = machine;
  const bank = machine.ram[symbols.nes_metasprite_bank + metasprite];
  const isInBank = (label) => bank === undefined || symbols[`nes_figure_${label.split("_")[2]}_bank`] === bank;
  const isFrame = (label) => label.startsWith("nes_look_") && symbols[label] === address && isInBank(label);
  return Object.keys(symbols).find(isFrame);
}

function lookOf({ ram }, machine, metasprite) {
  const { symbols, frames } = machine.rom.state;
  const own = (field) => ram[symbols[`nes_metasprite_${field}`] + metasprite] ?? 0;
  const selected = own("animation");
  const animation = selected && hasWideFrames(machine) ? ((selected - 1) << 8) | own("animation_low") : selected;
  const frame = frameAt(machine, metasprite, own("frame_low") | (own("frame_high") << 8));
  return { frame, animation: frames[animation], timer: own("timer") };
}

function carryLook(carrier, from, to) {
  const { after, start, now, old, fresh } = carrier;
  const [first, look] = [lookOf(start, old, from), lookOf(now, old, from)];
  const isAsSetUp = look.animation === first.animation && (look.animation || look.frame === first.frame);
  const [address, animation] = [after.symbols[look.frame], after.frames.indexOf(look.animation)];
  const isGone = address === undefined || animation < 0;
  if (isAsSetUp && (isGone || !look.animation || lookOf(fresh, fresh, to).animation !== look.animation)) return;
  if (isGone) throw new Unsafe("a metasprite was showing a frame that is no longer in the ROM");
  carrier.set("nes_metasprite_frame_low", to, address & 255);
  carrier.set("nes_metasprite_frame_high", to, address >> 8);
  carrier.set("nes_metasprite_animation", to, animation && hasWideFrames(fresh) ? (animation >> 8) + 1 : animation);
  carrier.set("nes_metasprite_animation_low", to, animation & 255);
  carrier.set("nes_metasprite_timer", to, look.timer);
}

function carryMetasprites(carrier) {
  carrier.numbers.metasprite.forEach((to, from) => {
    if (to < 0) return;
    for (const field of ["x", "y", "flags", "paused"]) carrier.carry(`nes_metasprite_${field}`, from, to);
    carryLook(carrier, from, to);
    carrier.set("nes_metasprite_changed", to, REDRAW);
  });
}

// An edit that adds or drops a letter gives the other glyphs new tile numbers.
function glyphNumbers({ old, fresh }) {
  const [before, after] = [old.glyphs(), fresh.glyphs()];
  const blank = before.get(" ");
  const moved = [...before].filter(([letter, tile]) => letter === " " || tile !== blank);
  const inBar = old.level && fresh.level ? [[old.symbols.nes_status_blank, fresh.symbols.nes_status_blank]] : [];
  return new Map([...inBar, ...moved.map(([letter, tile]) => [tile, after.get(letter) ?? after.get(" ") ?? 0])]);
}

function carryTiles(carrier) {
  const { start, now, fresh } = carrier;
  const glyphs = glyphNumbers(carrier);
  now.tiles.forEach((drawn, offset) => {
    if (drawn === start.tiles[offset]) return;
    const tile = offset % NAMETABLE_BYTES < SCREEN_TILES ? (glyphs.get(drawn) ?? drawn) : drawn;
    fresh.setTile(offset, tile);
    if (offset < SCREEN_TILES) carrier.set("nes_tile_shadow", offset, tile);
  });
}

function carryScreen(carrier) {
  const { old, fresh, before, now, numbers } = carrier;
  if (!old.hasShownScreen) return;
  const shown = ["nes_screen", "nes_second_screen"].map((each) => now.ram[before.symbols[each]] ?? 0);
  const renumbered = shown.map((each) => numbers.screen[each]);
  if (renumbered.includes(-1) || !fresh.showScreens(...renumbered)) {
    throw new Unsafe(`screen ${before.screens[shown[0]]} is no longer in the ROM`);
  }
  carrier.loadAgain(...shown);
}

export function carryRuntime(carrier) {
  const { old, fresh } = carrier;
  carryStatus(carrier);
  if (old.level || (fresh.level && !old.hasShownScreen)) carryWorld(carrier);
  else carryScreen(carrier);
  carryMusic(carrier);
  for (const [symbol, size] of Object.entries(carrier.after.carried)) {
    for (let offset = 0; offset < size; offset++) carrier.carry(symbol, offset);
  }
  carrier.set("nes_palette_changed", 0, 1);
  carrySprites(carrier);
  carryMetasprites(carrier);
  if (drawsAreas(carrier.old)) carryAreas(carrier, glyphNumbers(carrier));
  else carryTiles(carrier);
}
