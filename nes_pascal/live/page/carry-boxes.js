// The boxes of dialogue are not carried over. The unit finds them gone, and says its passage again in
// the new words. So the old game is first made to show what they hide. See runtime/dialogue/.

import { areaAt, draw } from "./carry-areas.js";

const FIRST_AREAS = [0, 70]; // of the text's box and the menu's, among those that are kept
const [AREA_COLUMNS, AREA_ROWS] = [32, 30];
const OAM_ENTRIES = 64;

function uncoverScreen(machine, box) {
  const { symbols, ram } = machine;
  const own = (name, index = box) => ram[symbols[`nes_box_${name}`] + index];
  const count = Math.min(own("widths") * own("heights"), own("saved", 0) - FIRST_AREAS[box]);
  for (let n = 0; n < count; n++) {
    const column = (own("origin", 0) + own("lefts") + (n % own("widths"))) % AREA_COLUMNS;
    const row = (own("origin", 1) + own("tops") + Math.floor(n / own("widths"))) % AREA_ROWS;
    const area = areaAt(2 * column, 2 * row);
    const look = [0, 1, 2, 3, 4].map((byte) => ram[symbols[`nes_under_box_${byte}`] + FIRST_AREAS[box] + n]);
    draw(machine, area, [...look.slice(0, 4), (look[4] >> area.shift) & 3]);
  }
}

export function takeDownBoxes(machine) {
  const { symbols, ram } = machine;
  for (let entry = 0; entry < OAM_ENTRIES; entry++) {
    const hidden = ram[symbols.nes_hidden_sprites + entry];
    if (hidden) ram[symbols.nes_oam + 4 * entry] = hidden - 1;
  }
  if (!("nes_under_box_0" in symbols) || ram[symbols.nes_world]) return;
  for (const box of [0, 1].filter((each) => ram[symbols.nes_box_states + each])) uncoverScreen(machine, box);
}
