// Which part of the picture is on screen.
const LEAST_SCALE = 0.05;
const MOST_SCALE = 220;
const GLIDE_MS = 400;

export const ease = (t) => (t >= 1 ? 1 : t <= 0 ? 0 : t * t * (3 - 2 * t));
export const between = (from, to, t) => from + (to - from) * t;

export class Camera {
  x = 0;
  y = 0;
  /** Pixels to a unit of the picture. */
  scale = 40;
  width = 0;
  height = 0;
  glide = null;

  toScreen([x, y]) {
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  }

  toPicture([x, y]) {
    return [(x - this.width / 2) / this.scale + this.x, (y - this.height / 2) / this.scale + this.y];
  }

  get pose() {
    return { x: this.x, y: this.y, scale: this.scale };
  }

  jump(pose) {
    Object.assign(this, pose, { glide: null });
  }

  pan(right, down) {
    this.jump({ x: this.x - right / this.scale, y: this.y - down / this.scale });
  }

  /** Zooms about a pixel, which stays over the same point. */
  zoom(factor, pixel = [this.width / 2, this.height / 2]) {
    const point = this.toPicture(pixel);
    this.scale = Math.max(LEAST_SCALE, Math.min(MOST_SCALE, this.scale * factor));
    const [x, y] = this.toScreen(point);
    this.pan(pixel[0] - x, pixel[1] - y);
  }

  /** The pose that shows all these points inside the margins, which are in pixels. */
  framing(points, mostScale, { left, right, top, bottom }) {
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [west, east, north, south] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const across = Math.max(60, this.width - left - right) / (east - west || 1);
    const scale = Math.min(mostScale, across, Math.max(60, this.height - top - bottom) / (south - north || 1));
    return {
      x: (west + east + (right - left) / scale) / 2,
      y: (north + south + (bottom - top) / scale) / 2,
      scale,
    };
  }

  glideTo(to, start) {
    const same = (pose) => Math.hypot(pose.x - to.x, pose.y - to.y, pose.scale - to.scale) < 0.01;
    if (!same(this.glide?.to ?? this)) this.glide = { from: this.pose, to, start };
  }

  advance(now) {
    if (!this.glide) return;
    const { from, to, start } = this.glide;
    const t = ease((now - start) / GLIDE_MS);
    for (const key of ["x", "y", "scale"]) this[key] = between(from[key], to[key], t);
    if (t === 1) this.glide = null;
  }
}
