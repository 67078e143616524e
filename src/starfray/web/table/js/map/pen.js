// Drawing in screen pixels, with points given in the picture's own units.
export const INK = "#060a14";
export const MUTED = "#93a4c3";
export const GOLD = "#ffc857";
export const TURN = 2 * Math.PI;

/** A six-digit colour with an opacity from 0 to 1. */
export const faded = (colour, opacity) =>
  colour + Math.round(Math.max(0, Math.min(1, opacity)) * 255).toString(16).padStart(2, "0");

/** A number from 0 to 1 that is always the same for the same whole numbers. */
export function noise(a, b = 0, c = 0) {
  let bits = Math.imul(a, 374761393) + Math.imul(b, 668265263) + Math.imul(c, 1442695041);
  bits = Math.imul(bits ^ (bits >>> 13), 1274126177);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

const paths = new Map();

export function pathOf(data) {
  if (!paths.has(data)) paths.set(data, new Path2D(data));
  return paths.get(data);
}

export class Pen {
  constructor(ctx, camera) {
    this.ctx = ctx;
    this.camera = camera;
  }

  at(point) {
    return this.camera.toScreen(point);
  }

  /** Adds a line through these points to the current path. */
  trace(points, origin = [0, 0]) {
    points.forEach(([x, y], index) => this.ctx[index ? "lineTo" : "moveTo"](...this.at([x + origin[0], y + origin[1]])));
  }

  polygon(points, origin) {
    this.trace(points, origin);
    this.ctx.closePath();
  }

  /** Starts a new path that is a circle, in pixels. */
  circle([x, y], radius) {
    this.ctx.beginPath();
    this.ctx.arc(x, y, radius, 0, TURN);
  }

  stroke(style, width = 1, dashes = []) {
    Object.assign(this.ctx, { strokeStyle: style, lineWidth: width, lineJoin: "round", lineCap: "round" });
    this.ctx.setLineDash(dashes);
    this.ctx.stroke();
    this.ctx.setLineDash([]);
  }

  fill(style) {
    this.ctx.fillStyle = style;
    this.ctx.fill();
  }

  /** A style that fades outward from a pixel. */
  halo([x, y], radius, colour, opacity, rim = 0) {
    const gradient = this.ctx.createRadialGradient(x, y, 0, x, y, radius);
    gradient.addColorStop(0, faded(colour, opacity));
    gradient.addColorStop(1, faded(colour, rim));
    return gradient;
  }

  glow(pixel, radius, colour, opacity) {
    this.circle(pixel, radius);
    this.fill(this.halo(pixel, radius, colour, opacity));
  }

  font(size, weight = 500) {
    this.ctx.font = `${weight} ${size}px Roboto, sans-serif`;
  }

  text(words, [x, y], colour, align = "center") {
    Object.assign(this.ctx, { textAlign: align, textBaseline: "middle", fillStyle: colour });
    this.ctx.fillText(words, x, y);
  }

  /** Words on a small plate, centred on a pixel. */
  tag(words, [x, y], colour, background) {
    this.font(12, 700);
    const width = this.ctx.measureText(words).width + 12;
    this.ctx.beginPath();
    this.ctx.roundRect(x - width / 2, y - 9, width, 18, 9);
    this.fill(background);
    this.text(words, [x, y + 0.5], colour);
  }
}
