// What is drawn around a ship: its gauges, name, tether and trail.
import { fullness, gaugeColour } from "../panels/parts.js";
import { battle, livery } from "../store.js";
import { DETAILED_RADIUS } from "./hulls.js";
import { RANK } from "./labels.js";
import { INK, MUTED, faded, pathOf } from "./pen.js";

const MOST_LETTERS = 22;

function drawMark(pen, side, [x, y], size) {
  const { ctx } = pen;
  ctx.save();
  ctx.translate(x, y);
  ctx.scale(size / 100, size / 100);
  ctx.fillStyle = livery(side).colour;
  ctx.fill(pathOf(livery(side).mark));
  ctx.restore();
}

/** Draws the side's mark and the gauges under a ship. */
function drawGauges(pen, { ship, side, pixel, radius }) {
  const { ctx } = pen;
  const width = Math.max(10, Math.min(54, radius * 1.6));
  const thickness = radius < 12 ? 2 : 3;
  const left = pixel[0] - width / 2;
  let top = pixel[1] + radius + 3;
  drawMark(pen, side, [left - thickness - 3, top + 3], thickness + 1);
  // Several shields, such as one to an arc, share the second bar.
  for (const [row, gauges] of [ship.gauges.slice(0, 1), ship.gauges.slice(1)].entries()) {
    const pitch = (width + 1) / gauges.length;
    gauges.forEach((gauge, index) => {
      ctx.fillStyle = "#2a3654";
      ctx.fillRect(left + index * pitch, top, pitch - 1, thickness);
      ctx.fillStyle = gaugeColour(gauge, row);
      ctx.fillRect(left + index * pitch, top, (pitch - 1) * fullness(gauge), thickness);
    });
    if (gauges.length) top += thickness + 1;
  }
}

function shortened(name) {
  const letters = [...name];
  return letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : name;
}

/** "Vigil Wing 3" is "VW3" in a crowd, unless another ship would be too. */
function briefNames(names) {
  const owners = new Map();
  for (const name of names) {
    const words = name.split(/\s+/).filter(Boolean);
    if (words.length < 2 || !/^\d+$/.test(words.at(-1))) continue;
    const brief = words.slice(0, -1).map((word) => [...word][0]).join("") + words.at(-1);
    owners.set(brief, owners.has(brief) ? null : name);
  }
  return new Map([...owners].map(([brief, name]) => [name, brief]));
}

function nameLabel(pen, body, lines, size, rank) {
  const [width, height] = [Math.max(...lines.map((line) => pen.ctx.measureText(line).width)) + 6, lines.length * (size + 2)];
  const paint = ([x, y]) => lines.forEach((line, index) => {
    const at = [x, y - height / 2 + (index + 0.5) * (size + 2) + 1];
    pen.font(size);
    Object.assign(pen.ctx, { textAlign: "center", textBaseline: "middle", strokeStyle: faded(INK, 0.8), lineWidth: 3 });
    pen.ctx.strokeText(line, ...at);
    pen.text(line, at, index ? MUTED : "#e6edf9");
  });
  return { words: lines[0], rank, size: [width, height], by: body, paint };
}

/** Gauges for every ship but unharmed specks, and names for as many as have room. The `important` ones are named first. */
export function drawCaptions(pen, bodies, important) {
  const size = Math.round(Math.max(11, Math.min(17, pen.camera.width / 82)));
  const briefs = briefNames([...battle.ships.values()].map((ship) => ship.name));
  pen.font(size);
  for (const body of bodies.filter((each) => each.ship)) {
    const { ship, place, radius } = body;
    const speck = radius < DETAILED_RADIUS && !important(body);
    if (speck && fullness(ship.gauges[0]) === 1) continue;
    drawGauges(pen, body);
    if (speck) continue;
    const note = ship.status === "active" ? place.note : ship.status;
    const label = (name) => nameLabel(pen, body, [name, note].filter(Boolean), size, important(body) ? RANK.important : RANK.name);
    const brief = !important(body) && briefs.get(ship.name) ? label(briefs.get(ship.name)) : undefined;
    const whole = place.unlabelled && !important(body) ? brief : { ...label(shortened(ship.name)), brief };
    if (whole) pen.labels.add(whole);
  }
}

/** A ship that is drawn aside from its cell, to make room, is tied to it. */
export function drawTether(pen, { side, point, pixel, radius }) {
  const home = pen.at(point);
  if (Math.hypot(home[0] - pixel[0], home[1] - pixel[1]) < radius / 2) return;
  pen.circle(home, 2);
  pen.fill(livery(side).colour);
  pen.ctx.moveTo(...home);
  pen.ctx.lineTo(...pixel);
  pen.stroke(faded(livery(side).colour, 0.6));
}

export function drawTrail(pen, { side, place, point }, flown) {
  const points = [...place.route.slice(0, Math.max(1, Math.ceil(flown * (place.route.length - 1)))), point];
  const [start, end] = [pen.at(points[0]), pen.at(point)];
  const fade = pen.ctx.createLinearGradient(...start, ...end);
  fade.addColorStop(0, faded(livery(side).colour, 0.04));
  fade.addColorStop(1, faded(livery(side).colour, 0.55));
  pen.ctx.beginPath();
  pen.trace(points);
  pen.stroke(fade, Math.max(1.5, Math.min(3, pen.camera.scale / 10)));
}
