// Plays the emulator's samples, a frame's worth at a time.

const LEAD = 0.05; // seconds
const MOST_AHEAD = 0.2;

export class Speaker {
  constructor() {
    this.context = new AudioContext();
    this.samples = [];
    this.nextTime = 0;
    // A browser allows sound only after a key, a click or the end of a touch.
    for (const name of ["keydown", "pointerdown", "pointerup"]) addEventListener(name, this.wake);
  }

  wake = () => this.context.resume();

  add = (sample) => this.samples.push(sample);

  flush(isOn) {
    const { context, samples } = this;
    this.samples = [];
    const isWanted = isOn && samples.length && context.state === "running";
    if (!isWanted || this.nextTime > context.currentTime + MOST_AHEAD) return;
    if (this.nextTime < context.currentTime) {
      this.nextTime = Math.ceil((context.currentTime + LEAD) * context.sampleRate) / context.sampleRate;
    }
    const buffer = context.createBuffer(1, samples.length, context.sampleRate);
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.nextTime);
    this.nextTime += buffer.duration;
  }
}
