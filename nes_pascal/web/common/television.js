// Shows the console's pictures on a canvas, and says when the next ones are due.

const FRAME_MILLISECONDS = 1000 / 60.0988;
const MOST_FRAMES_AT_ONCE = 3;

export class Television {
  constructor(canvas) {
    this.screen = canvas.getContext("2d");
    this.picture = this.screen.createImageData(256, 240);
  }

  draw(pixels) {
    const words = new Uint32Array(this.picture.data.buffer);
    for (let n = 0; n < words.length; n++) words[n] = 0xff000000 | pixels[n];
    this.screen.putImageData(this.picture, 0, 0);
  }

  clear() {
    this.screen.clearRect(0, 0, this.picture.width, this.picture.height);
  }
}

// Calls `advance` with the number of frames that are due, whatever the display's own rate is.
export function keepTime(advance) {
  let due = 0;
  function tick(now) {
    requestAnimationFrame(tick);
    const frames = Math.ceil((now - due) / FRAME_MILLISECONDS);
    if (frames <= 0) return;
    due = frames > MOST_FRAMES_AT_ONCE ? now : due + frames * FRAME_MILLISECONDS;
    advance(Math.min(frames, MOST_FRAMES_AT_ONCE));
  }
  requestAnimationFrame(tick);
}
