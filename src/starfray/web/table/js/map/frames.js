// Asks for frames only while something is changing, and notices when the machine can't keep up.
const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const SLOW_MS = 34;
const LONGEST_REST_MS = 150;

/** After a change, motion waits this long, so that the panels are painted and have settled first. */
const LEAD_MS = 110;

export class Frames {
  due = false;
  moving = false;
  /** Nothing moves before this time. */
  stillUntil = 0;
  /** How long recent frames took, from being asked for to being on the screen. */
  lag = 0;

  /** `draw` gets the time, and returns whether it wants another frame. */
  constructor(draw) {
    this.draw = draw;
  }

  get animated() {
    return !STILL.matches && !document.hidden;
  }

  /** Whether there is time to spare for glides, which matter less than answering a tap. */
  get brisk() {
    return this.animated && this.lag < SLOW_MS;
  }

  /** When a new motion should begin. */
  cue() {
    const now = performance.now();
    if (!this.moving) this.stillUntil = now + LEAD_MS;
    return Math.max(now, this.stillUntil);
  }

  request() {
    if (this.due) return;
    this.due = true;
    const asked = performance.now();
    requestAnimationFrame(() => {
      this.due = false;
      this.moving = this.draw(performance.now());
      setTimeout(() => {
        const took = Math.min(LONGEST_REST_MS, performance.now() - asked);
        this.lag += (took - this.lag) * 0.2;
        const rest = Math.max(this.stillUntil - performance.now(), this.lag < SLOW_MS ? 0 : took);
        clearTimeout(this.next);
        if (this.moving) this.next = setTimeout(() => this.request(), rest);
      });
    });
  }
}
