// A bar for each recent frame, as tall as the share of it that the game used.

import { counted, element, setText } from "./dom.js";
import { FRAME_CYCLES } from "./workload.js";

const NEARLY_FULL = 0.85;
const canvas = element("meter");
const context = canvas.getContext("2d");

const percent = (cycles) => `${Math.round((100 * cycles) / FRAME_CYCLES)}%`;
const isLoading = ({ isLate, isBlank }) => isLate && isBlank; // nobody sees that the game is held up

function colorOf(step) {
  if (step.isLate) return isLoading(step) ? "#5b6475" : "#ff6b6b";
  return step.cycles > NEARLY_FULL * FRAME_CYCLES ? "#ffcc66" : "#5fbf77";
}

export function showMeter(timeline) {
  const { width, height } = canvas;
  const steps = (timeline?.recent(width) ?? []).map(({ step }) => step).filter(({ isSetUp }) => !isSetUp);
  context.clearRect(0, 0, width, height);
  steps.forEach((step, n) => {
    const tall = Math.ceil((height * step.cycles) / FRAME_CYCLES);
    context.fillStyle = colorOf(step);
    context.fillRect(width - steps.length + n, height - tall, 1, tall);
  });
  const [last, seen] = [steps.at(-1), steps.filter((step) => !isLoading(step))];
  const [most, late] = [Math.max(...seen.map(({ cycles }) => cycles)), seen.filter(({ isLate }) => isLate).length];
  setText(element("cycles"), last ? `Busy for ${percent(last.cycles)} of a frame (${counted(last.cycles, "cycle")})` : "");
  setText(element("worst"), seen.length ? `At most ${percent(most)}, ${counted(late, "late frame")}` : "");
  element("worst").className = late ? "refused" : "";
}
