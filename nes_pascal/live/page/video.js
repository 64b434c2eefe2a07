// What the picture chip holds, as tiles, colours and sprites.

export const [WIDTH, HEIGHT] = [256, 240];
export const [COLUMNS, ROWS] = [32, 30];
export const TILE = 8;
const NAMETABLES = 0x2000;
const NAMETABLE_BYTES = 0x400;
const TILE_BYTES = 16;
const TILES_FETCHED_AHEAD = 2;
const SPRITES = 64;
const FIRST_SPRITE_PALETTE = 4;

export class Video {
  constructor({ ppu }) {
    this.ppu = ppu;
    // A status bar changes the scroll within the picture, so it is noted as each line begins.
    this.scrolls = new Int32Array(HEIGHT).fill(-1);
    const nextLine = ppu._nextLine.bind(ppu);
    ppu._nextLine = () => {
      nextLine();
      if (ppu.line < HEIGHT) this.scrolls[ppu.line] = ppu.renderingOn ? (ppu.vramAddress << 3) | ppu.fineX : -1;
    };
  }

  // Which of the two tables of 256 tiles each layer uses. Tall sprites are given the one that is free.
  get tables() {
    const { f_bgPatternTable: background, f_spPatternTable: sprites, f_spriteSize: isTall } = this.ppu;
    return { background, sprites: isTall ? 1 - background : sprites };
  }

  // As pixels. Palettes 0 to 3 are the background's, and 4 to 7 the sprites'.
  colors(palette) {
    return [0, 1, 2, 3].map((n) => 0xff000000 | this.ppu.palColors[n && 4 * palette + n]);
  }

  // The colour from 0 to 3 of one pixel, of tile 0 to 511.
  pixel(tile, x, y) {
    const [memory, at] = [this.ppu.vramMem, TILE_BYTES * tile + y];
    return ((memory[at] >> (7 - x)) & 1) | (((memory[at + TILE] >> (7 - x)) & 1) << 1);
  }

  // Columns and rows run across all four nametables.
  background(column, row) {
    const nametable = Math.floor(column / COLUMNS) + 2 * Math.floor(row / ROWS);
    const [x, y, start] = [column % COLUMNS, row % ROWS, NAMETABLES + NAMETABLE_BYTES * nametable];
    const attribute = this.ppu.mirroredLoad(start + COLUMNS * ROWS + 8 * (y >> 2) + (x >> 2));
    const tile = this.ppu.mirroredLoad(start + COLUMNS * y + x);
    return { nametable, x, y, tile, palette: (attribute >> (2 * (y & 2) + (x & 2))) & 3 };
  }

  // Where in the four nametables each line of the last picture began.
  linesShown() {
    return [...this.scrolls].filter((scroll) => scroll >= 0).map((scroll) => {
      const address = scroll >> 3;
      const column = (address & 31) + COLUMNS * ((address >> 10) & 1) - TILES_FETCHED_AHEAD;
      const row = ((address >> 5) & 31) + ROWS * ((address >> 11) & 1);
      return { x: (TILE * column + (scroll & 7) + 2 * WIDTH) % (2 * WIDTH), y: TILE * row + ((address >> 12) & 7) };
    });
  }

  // Those that are not hidden below the picture.
  sprites() {
    const { spriteMem, f_spriteSize: isTall, f_spPatternTable: table } = this.ppu;
    const all = Array.from({ length: SPRITES }, (_, number) => {
      const [above, tile, flags, x] = spriteMem.subarray(4 * number);
      const first = isTall ? 256 * (tile & 1) + (tile & ~1) : 256 * table + tile;
      return {
        number, x, y: above + 1, tile: first % 256,
        tiles: isTall ? [first, first + 1] : [first],
        palette: FIRST_SPRITE_PALETTE + (flags & 3),
        isBehind: Boolean(flags & 0x20), isMirrored: Boolean(flags & 0x40), isUpsideDown: Boolean(flags & 0x80),
      };
    });
    return all.filter(({ y }) => y < HEIGHT);
  }
}
