// What has been played. A step is one frame's input and cost, and leads back through all the steps
// since the console was switched on. A moment is a recent step, with the machine's state before it.

export const FRAME_RATE = 60;
const MOST_MOMENTS = 30 * FRAME_RATE;
export const MOST_STEPS = 10 * 60 * FRAME_RATE;

export function stepAfter(last, facts) {
  const number = (last?.number ?? 0) + 1;
  return { wasReloaded: last?.wasReloaded, ...facts, number, before: number > MOST_STEPS ? null : last };
}

export class Timeline {
  // `first` is the step that its moments follow, if there is one.
  constructor(first = null) {
    this.first = first;
    this.moments = [];
    this.position = 0; // how many of them are in the past
  }

  get lastStep() {
    return this.moments[this.position - 1]?.step ?? this.first;
  }

  recent(count) {
    return this.moments.slice(Math.max(0, this.position - count), this.position);
  }

  forgetTheFuture() {
    this.moments.length = this.position;
  }

  add(state, facts) {
    this.forgetTheFuture();
    this.moments.push({ state, step: stepAfter(this.lastStep, facts) });
    if (this.moments.length > MOST_MOMENTS) this.first = this.moments.shift().step;
    this.position = this.moments.length;
  }
}
