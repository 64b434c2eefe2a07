// The picture, and the page's words on builds. Users' text goes in only as text.

import { Television } from "../../web/common/television.js";
import { element } from "./dom.js";
import { messageElements } from "./messages.js";

const FLASH_MILLISECONDS = 1200;

const television = new Television(element("screen"));

export const drawPicture = (pixels) => television.draw(pixels);

export function showCartridge(machine) {
  element("erase").hidden = !machine?.saves;
  element("caveat").textContent = machine?.rom.caveat ?? "";
}

export function showNoGame() {
  showCartridge(null);
  television.clear();
  say("");
}

// The chosen one is listed even if it has never been built.
export function listRoms(built, chosen) {
  const names = !chosen || built.includes(chosen) ? built : [chosen, ...built];
  const options = names.map((name) => new Option(name, name, false, name === chosen));
  element("rom").replaceChildren(...options);
  document.title = chosen ? `${chosen} · nes-pascal` : "nes-pascal";
}

export function showErrors(text) {
  element("errors").replaceChildren(...(text ? messageElements(text) : []));
  element("errors").hidden = !text;
}

function showWarnings(warnings) {
  element("warning-count").textContent = `${warnings.length} warning${warnings.length === 1 ? "" : "s"}`;
  element("warning-text").replaceChildren(...warnings.flatMap(messageElements));
  element("warnings").hidden = !warnings.length;
}

function describeBuild({ number, time, errors, hasRom }, { name, refusal, isNew, isPlaying }) {
  if (!number) return "Waiting for the first build.";
  const at = new Date(1000 * time).toLocaleTimeString();
  const outcome = `Build ${number} ${errors ? "failed" : "arrived"} at ${at}.`;
  if (refusal) return `${outcome} It cannot be played here.`;
  if (!isPlaying) return `${outcome} There is ${name ? `no ${name}` : "nothing"} to play yet.`;
  if (!hasRom) return `${outcome} This is the last good ROM.`;
  if (errors) return `${outcome} This ROM is up to date.`;
  return isNew ? outcome : `${outcome} It did not change this ROM.`;
}

export function showBuild(build, game) {
  const line = element("build");
  line.textContent = describeBuild(build, game);
  line.className = build.errors ? "failed" : "";
  if (build.number) line.animate({ backgroundColor: ["var(--flash)", "transparent"] }, FLASH_MILLISECONDS);
  showErrors(build.errors || game.refusal);
  showWarnings(build.warnings);
}

export function showConnection(isLive) {
  element("connection").textContent = isLive ? "Connected" : "Waiting for nes-pascal";
  element("connection").className = isLive ? "live" : "";
}

export const say = (text) => (element("status").textContent = text);
