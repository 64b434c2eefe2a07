// Carries the song over, at the same time from its beginning. The symbols are those of runtime/sound/.

const NO_SONG = 255;

// As if it had never looped.
function placeIn({ symbols, musicTicks }, song) {
  const frames = (name) => 0x10000 * symbols[`nes_song_${song}_${name}_high`] + symbols[`nes_song_${song}_${name}_low`];
  const [firstTime, repeated] = [frames("first_time"), frames("repeated")];
  if (musicTicks < firstTime || !repeated) return musicTicks;
  return firstTime - repeated + ((musicTicks - firstTime) % repeated);
}

function seek(fresh, song, ticks) {
  const { ram, symbols } = fresh;
  const paused = ram[symbols.nes_music_paused];
  ram[symbols.nes_music_paused] = 0;
  ram[symbols.nes_song_wanted] = song;
  do fresh.tickSound();
  while (ram[symbols.nes_song] && fresh.musicTicks < ticks);
  ram[symbols.nes_music_paused] = paused;
}

export function carryMusic(carrier) {
  const { old, fresh, before, after, start, now, numbers } = carrier;
  if (!("nes_song" in before.symbols && "nes_song" in after.symbols)) return;
  const song = now.ram[before.symbols.nes_song];
  const renumbered = numbers.song[song];
  const isAsSetUp = song === start.ram[before.symbols.nes_song];
  if (isAsSetUp && (!song || renumbered !== fresh.ram[after.symbols.nes_song])) return;
  if (renumbered > 0) seek(fresh, renumbered, placeIn(old, song));
  else carrier.set("nes_song_wanted", 0, NO_SONG);
  carrier.set("nes_music_heard_cue", 0, now.ram[before.symbols.nes_music_heard_cue]);
  for (const part of ["goal", "pace"]) carrier.carry(`nes_music_fade_${part}`);
}
