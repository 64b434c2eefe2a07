// The NES's colours as the preview shows them: the table "mesen" of assets/models/colors.py.
// Those of jsnes are far more garish than a console's.

const TABLE = `
  666666 002a88 1412a7 3b00a4 5c007e 6e0040 6c0600 561d00 333500 0b4800 005200 004f08 00404d 000000 000000 000000
  adadad 155fd9 4240ff 7527fe a01acc b71e7b b53120 994e00 6b6d00 388700 0c9300 008f32 007c8d 000000 000000 000000
  fffeff 64b0ff 9290ff c676ff f36aff fe6ecc fe8170 ea9e22 bcbe00 88d800 5ce430 45e082 48cdde 4f4f4f 000000 000000
  fffeff c0dfff d3d2ff e8c8ff fbc2ff fec4ea feccc5 f7d8a5 e4e594 cfef96 bdf4ab b3f3cc b5ebf2 b8b8b8 000000 000000`;

// jsnes keeps red in the lowest byte.
const swapped = (rgb) => parseInt(rgb.match(/../g).reverse().join(""), 16);

export function usePreviewColors({ palTable }) {
  palTable.curTable.set(TABLE.trim().split(/\s+/).map(swapped));
  palTable.makeTables();
}
