// The sky behind the map. It is painted only when the map outgrows it.
import { Pen, faded, noise } from "./pen.js";

const NEBULAE = [
  [0.82, 0.16, 0.62, "#1c4a8f", 0.3],
  [0.1, 0.86, 0.58, "#4b2585", 0.28],
  [0.55, 0.62, 0.36, "#0f5566", 0.14],
];
const TINTS = ["#ffffff", "#cfe2ff", "#ffe9c9", "#a9c4ff"];
const PIXELS_PER_STAR = 2400;

export function paintStars(canvas, width, height) {
  if (canvas.clientWidth === Math.round(width) && canvas.clientHeight >= height) return;
  const density = Math.min(2, devicePixelRatio);
  Object.assign(canvas, { width: width * density, height: height * density });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = new Pen(canvas.getContext("2d", { alpha: false }));
  pen.ctx.scale(density, density);
  pen.ctx.fillStyle = "#050812";
  pen.ctx.fillRect(0, 0, width, height);
  for (const [x, y, reach, colour, opacity] of NEBULAE) {
    pen.glow([x * width, y * height], reach * Math.max(width, height), colour, opacity);
  }
  for (let star = 0; star < (width * height) / PIXELS_PER_STAR; star++) {
    const pixel = [noise(star, 1) * width, noise(star, 2) * height];
    const [brightness, tint] = [noise(star, 3) ** 4, TINTS[star % TINTS.length]];
    if (brightness > 0.85) pen.glow(pixel, 7, tint, 0.2);
    pen.circle(pixel, 0.45 + brightness * 0.8);
    pen.fill(faded(tint, 0.28 + brightness * 0.6));
  }
}
