// Copies all that jsnes holds, and puts it back in place. Its own `toJSON` is too slow to run in every
// frame, and its `fromJSON` replaces the objects that a machine watches.

const PAGE_WORDS = 256;
const LONGEST_LIST = 16; // longer ones are fixed tables, or tiles that it never draws from

const partsOf = ({ cpu, ppu, papu, mmap, controllers }) => [
  cpu, ppu, ppu.palTable, mmap, controllers[1], controllers[2],
  papu, papu.square1, papu.square2, papu.triangle, papu.noise, papu.dmc,
];

const wordsOf = (array) => new Int32Array(array.buffer, array.byteOffset, array.byteLength / 4);

function isAt(words, start, page) {
  for (let n = 0; n < page.length; n++) if (words[start + n] !== page[n]) return false;
  return true;
}

// Few pages change in a frame, and the rest are shared with the state before.
function pagesOf(words, earlier) {
  const pages = [];
  for (let start = 0; start < words.length; start += PAGE_WORDS) {
    const page = earlier?.[pages.length];
    pages.push(page && isAt(words, start, page) ? page : words.slice(start, start + PAGE_WORDS));
  }
  return pages;
}

export class SaveStates {
  constructor(nes) {
    this.nes = nes;
    this.parts = partsOf(nes);
    const fields = this.parts.flatMap(Object.values);
    // The picture is left out, since each frame draws all of it.
    this.memories = fields.filter((each) => ArrayBuffer.isView(each) && each !== nes.ppu.buffer).map(wordsOf);
    this.lists = fields.filter((each) => Array.isArray(each) && each.length <= LONGEST_LIST);
    this.latest = null;
  }

  save() {
    this.latest = {
      crashed: this.nes.crashed,
      parts: this.parts.map((part) => ({ ...part })),
      lists: this.lists.map((list) => [...list]),
      memories: this.memories.map((words, n) => pagesOf(words, this.latest?.memories[n])),
    };
    return this.latest;
  }

  restore({ crashed, parts, lists, memories }) {
    this.nes.crashed = crashed;
    parts.forEach((part, n) => Object.assign(this.parts[n], part));
    lists.forEach((list, n) => Object.assign(this.lists[n], list));
    memories.forEach((pages, n) => pages.forEach((page, at) => this.memories[n].set(page, PAGE_WORDS * at)));
  }
}
