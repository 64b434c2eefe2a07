// Says what has come of a press of "Make a test".

import { element, make } from "./dom.js";

function show(className, ...content) {
  Object.assign(element("test"), { className, hidden: false });
  element("test-result").replaceChildren(...content);
}

// `outcome` is a promise of the test's `path` and `text`, or of a `refusal`.
export async function showTest(outcome) {
  element("make-test").disabled = true;
  show("", "Playing it all again, in the emulator of game tests…");
  const { path, text, refusal } = await outcome;
  element("make-test").disabled = false;
  if (refusal) return show("failed", make("b", {}, "No test was written. "), refusal);
  const advice = ["Wrote ", make("code", {}, path), ". Run it with ", make("code", {}, "nes-pascal test"), "."];
  show("done", ...advice, make("pre", {}, text));
}

element("close-test").onclick = () => (element("test").hidden = true);
