// What helps with the open question: lit cells, the ghost ship, targets and their odds.
import { livery, percent } from "../store.js";
import { along, radians } from "./grid.js";
import { drawHull } from "./hulls.js";
import { RANK } from "./labels.js";
import { GOLD, INK, faded } from "./pen.js";

const MOST_ODDS_SHOWN = 12;

export function drawLitCells(pen, plot, side) {
  const { grid } = plot;
  const corners = grid.corners.map((corner) => corner.map((value) => value * 0.88));
  pen.ctx.beginPath();
  for (const cell of plot.litCells) pen.polygon(corners, grid.centre(...cell));
  pen.fill(faded(livery(side).colour, 0.15));
}

export function drawGhost(pen, plot, ghost) {
  const { grid } = plot;
  const end = grid.centre(...plot.end);
  pen.ctx.beginPath();
  pen.trace(plot.trail.map((cell) => grid.centre(...cell)));
  pen.stroke(GOLD, 2, [1, 6]);
  pen.ctx.beginPath();
  pen.polygon(grid.corners, end);
  pen.fill(faded(GOLD, 0.2));
  pen.stroke(GOLD, 1.5);
  drawHull(pen, ghost, 0.7);
  for (const facing of plot.facings) {
    const heading = grid.degrees(facing);
    const [x, y] = along(heading, Math.max(ghost.radius + 9, pen.camera.scale * 0.8));
    pen.circle([ghost.pixel[0] + x, ghost.pixel[1] + y], facing === plot.course.facing ? 3.5 : 2);
    pen.fill(faded(GOLD, facing === plot.course.facing ? 1 : 0.55));
  }
}

export function drawBrackets(pen, { pixel, radius }, colour, width) {
  for (const corner of [45, 135, 225, 315]) {
    pen.ctx.beginPath();
    pen.ctx.arc(...pixel, radius * 1.15 + 5, radians(corner - 22), radians(corner + 22));
    pen.stroke(colour, width);
  }
}

/** `targets` have a `body`, the `chance` of the option aimed at it, and whether it is `chosen`. */
export function drawTargets(pen, picture, shooter, targets) {
  const alike = new Set(targets.map((target) => target.chance).filter((chance) => chance !== null)).size === 1;
  for (const { body, chance, chosen } of [...targets].sort((a, b) => a.chosen - b.chosen)) {
    if (!chosen && targets.length > MOST_ODDS_SHOWN) continue;
    drawBrackets(pen, body, chosen ? GOLD : "#e6edf977", chosen ? 2.5 : 1.2);
    if (chosen && shooter && shooter !== body) drawSightLine(pen, picture, shooter, body);
    if (chance === null || (!chosen && alike)) continue;
    const odds = { words: percent(chance), rank: chosen ? RANK.chosen : RANK.odds, by: body };
    if (pen.labels.ships.includes(body)) pen.labels.tag(odds, chosen ? INK : "#e6edf9", chosen ? GOLD : "#1c2946");
  }
}

function drawSightLine(pen, picture, shooter, target) {
  const length = Math.hypot(target.pixel[0] - shooter.pixel[0], target.pixel[1] - shooter.pixel[1]);
  const point = (gone) => shooter.pixel.map((value, axis) => value + ((target.pixel[axis] - value) * gone) / length);
  const [start, end] = [shooter.radius + 6, length - target.radius * 1.2 - 9];
  if (end <= start) return;
  pen.ctx.beginPath();
  pen.ctx.moveTo(...point(start));
  pen.ctx.lineTo(...point(end));
  pen.stroke(faded(GOLD, 0.8), 1.5, [6, 6]);
  if (!picture.grid || end - start < 110) return;
  const spots = [0.4, 0.55, 0.25, 0.7].map((share) => point(start + (end - start) * share));
  pen.labels.tag({ words: `range ${picture.distance(shooter.token, target.token)}`, rank: RANK.range, spots }, GOLD, "#0c1322");
}
