// A card for each sprite in the picture. Pointing at one marks it in the game.

import { element, make, setText } from "./dom.js";
import { paint } from "./painting.js";
import { HEIGHT, TILE, WIDTH } from "./video.js";

const [SPRITES, MOST_ON_A_LINE] = [64, 8];
let [shown, pointed] = [null, null];

const cards = Array.from({ length: SPRITES }, (_, number) => {
  const [picture, facts] = [make("canvas", { width: TILE, height: TILE }), make("span")];
  const point = (at) => () => {
    pointed = at;
    showSprites(shown);
  };
  const node = make("li", { hidden: true, onpointerenter: point(number), onpointerleave: point(null) }, picture, facts);
  return { node, picture, facts };
});
element("sprite-list").append(...cards.map(({ node }) => node));

function fill({ picture, facts }, sprite, video) {
  const { number, x, y, tile, tiles, palette, isMirrored, isUpsideDown, isBehind } = sprite;
  if (picture.height !== TILE * tiles.length) picture.height = TILE * tiles.length;
  paint(picture, video, (put) => tiles.forEach((each, n) => put(each, [0, ...video.colors(palette).slice(1)], 0, TILE * n)));
  picture.style.scale = `${isMirrored ? -1 : 1} ${isUpsideDown ? -1 : 1}`;
  const flags = [isMirrored && "↔", isUpsideDown && "↕", isBehind && "behind"].filter(Boolean);
  setText(facts, `#${number} at ${x}, ${y}\ntile ${tile}\n${[`palette ${palette % 4}`, ...flags].join(" ")}`);
}

function mark(sprite) {
  const marker = element("marker");
  marker.hidden = !sprite;
  if (!sprite) return;
  const share = (part, whole) => `${(100 * part) / whole}%`;
  const size = { width: share(Math.min(TILE, WIDTH - sprite.x), WIDTH), height: share(TILE * sprite.tiles.length, HEIGHT) };
  Object.assign(marker.style, { left: share(sprite.x, WIDTH), top: share(sprite.y, HEIGHT), ...size });
}

function summarise(sprites) {
  const onLine = (_, line) => sprites.filter(({ y, tiles }) => line >= y && line < y + TILE * tiles.length).length;
  const most = Math.max(...Array.from({ length: HEIGHT }, onLine));
  const limit = most > MOST_ON_A_LINE ? `, but the console draws only ${MOST_ON_A_LINE}` : ` of the ${MOST_ON_A_LINE} that fit`;
  setText(element("sprite-facts"), `${sprites.length} of ${SPRITES} are showing. The fullest line has ${most}${limit}.`);
  element("sprite-facts").classList.toggle("refused", most > MOST_ON_A_LINE);
}

export function showSprites(machine) {
  shown = machine;
  const sprites = machine?.video.sprites() ?? [];
  const byNumber = new Map(sprites.map((sprite) => [sprite.number, sprite]));
  cards.forEach((card, number) => {
    card.node.hidden = !byNumber.has(number);
    if (byNumber.has(number)) fill(card, byNumber.get(number), machine.video);
  });
  mark(byNumber.get(pointed));
  summarise(sprites);
}
