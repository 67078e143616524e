// Arrows at the map's edge to the ships that are out of the frame.
import { livery } from "../store.js";

/** @typedef {{ ship?: { name: string, status: string }, side: string, pixel: [number, number] }} Body */

const EDGE = 9;
const ARROW = 6;
const MOST_ARROWS = 12;

/**
 * The nearest come first, and so are named when there isn't room for all.
 * @param {import("./pen.js").Pen} pen @param {import("./labels.js").Labels} labels @param {Body[]} unseen
 */
export function drawBeyond(pen, labels, unseen) {
  const [across, down] = [pen.camera.width / 2, pen.camera.height / 2];
  const ships = unseen.flatMap(({ ship, side, pixel: [x, y] }) => {
    const beyond = Math.max(Math.abs(x - across) / (across - EDGE), Math.abs(y - down) / (down - EDGE));
    return ship?.status === "active" ? [{ ship, side, beyond, east: x - across, south: y - down }] : [];
  });
  for (const { ship, side, beyond, east, south } of ships.sort((a, b) => a.beyond - b.beyond).slice(0, MOST_ARROWS)) {
    const [x, y, way] = [across + east / beyond, down + south / beyond, Math.atan2(south, east)];
    pen.ctx.beginPath();
    for (const turn of [0, 2.4, -2.4]) pen.ctx.lineTo(x + Math.cos(way + turn) * ARROW, y + Math.sin(way + turn) * ARROW);
    pen.fill(livery(side).colour);
    labels.reserve([x, y], [2 * ARROW, 2 * ARROW]);
    labels.note(ship.name, [[Math.max(50, Math.min(2 * across - 50, x)), y + (y < down ? 14 : -14)]]);
  }
}
