// Rocks, clouds, mines and gravity wells. No two cells look quite alike.
import { along } from "./grid.js";
import { faded, noise } from "./pen.js";

function drawWell(pen, pixel, radius) {
  pen.glow(pixel, radius * 3, "#a06be0", 0.55);
  for (const ring of [1, 1.5, 2.1]) {
    pen.circle(pixel, radius * ring);
    pen.stroke(faded("#c9a6ff", 0.7 / ring));
  }
}

export function drawObstacle(pen, { at, kind }, centre) {
  const pixel = pen.at(centre);
  const radius = Math.max(4, pen.camera.scale * 0.46);
  if (/cloud|nebula|dust|gas|storm/i.test(kind)) return pen.glow(pixel, radius * 2.4, "#a06be0", 0.4);
  if (/gravity/i.test(kind)) return drawWell(pen, pixel, radius);
  const spiked = /mine/i.test(kind);
  const corners = spiked ? 16 : 10;
  pen.ctx.beginPath();
  for (let corner = 0; corner < corners; corner++) {
    const reach = spiked ? 0.45 + (corner % 2) * 0.35 : 0.68 + noise(...at, corner) * 0.34;
    const [x, y] = along((corner * 360) / corners, radius * reach);
    pen.ctx.lineTo(pixel[0] + x, pixel[1] + y);
  }
  pen.ctx.closePath();
  pen.fill(spiked ? "#70303c" : "#39363f");
  pen.fill(pen.halo([pixel[0] - radius / 2, pixel[1] - radius / 2], radius * 1.4, "#b8a892", 0.7));
  pen.stroke(spiked ? "#ff7285" : "#8d8478");
  for (const crater of spiked ? [] : [1, 2, 3]) {
    const [x, y] = along(crater * 120 + noise(...at) * 120, radius * 0.36);
    pen.circle([pixel[0] + x, pixel[1] + y], radius * (0.08 + noise(...at, crater) * 0.12));
    pen.fill("#1b192266");
  }
}
