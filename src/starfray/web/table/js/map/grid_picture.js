// A battle on squares or hexes.
//
// Every picture has `places` (each token's point, heading and offset from a stack, in ship radii), an
// `extent` to frame at no more than `mostScale`, and `draw`. One with positions also has `centre`, `cellAt`
// and `distance`.
import { NOBODY, art, battle } from "../store.js";
import { along, radians } from "./grid.js";
import { drawObstacle } from "./obstacles.js";
import { faded } from "./pen.js";

const FAINTEST_CELL = 9;
/** Zoomed right in, ships take this share of their cells, which leaves room to read a melee. */
const CLOSE_UP = 0.56;
const GOLDEN_ANGLE = 137.5;

export class GridPicture {
  constructor(grid, tokens, { width, height }) {
    this.grid = grid;
    this.fullScale = Math.max(42, Math.min(width, height) / 11);
    this.mostScale = this.fullScale / CLOSE_UP;
    this.places = new Map();
    const stacks = new Map();
    for (const token of tokens) {
      const key = `${token.x},${token.y}`;
      stacks.set(key, [...(stacks.get(key) ?? []), token]);
    }
    for (const stack of stacks.values()) {
      const across = stack.length > 1 ? this.headingToNeighbour(stack[0], tokens) + 90 : 0;
      stack.forEach((token, index) => {
        const point = this.centre(token.x, token.y);
        const route = token.trail.map((cell) => this.centre(...cell));
        this.places.set(token.id, { point, heading: token.heading, fan: fanned(index, stack.length, across), route });
      });
    }
    this.extent = tokens.filter((token) => token.ship !== NOBODY).map((token) => this.centre(token.x, token.y));
    // Zoomed far out, ships stay large enough to read and tap, as far as their number allows.
    this.leastRadius = Math.max(9, Math.min(width > 700 ? 44 : 31, Math.sqrt((width * height) / (tokens.length || 1)) / 3.2));
  }

  headingToNeighbour(token, tokens) {
    const neighbour = tokens.find((other) => this.distance(token, other) === 1);
    return neighbour ? this.grid.headingTo(neighbour.x - token.x, neighbour.y - token.y) : 180;
  }

  centre(x, y) {
    return this.grid.centre(x, y);
  }

  cellAt(point) {
    return this.grid.cellAt(...point);
  }

  radiusOf(token, scale) {
    return art.radii[token.size] * Math.max(Math.min(scale, this.fullScale), scale * CLOSE_UP, this.leastRadius);
  }

  distance(one, other) {
    return this.grid.distance(other.x - one.x, other.y - one.y);
  }

  draw(pen) {
    this.drawCells(pen);
    for (const obstacle of battle.obstacles) drawObstacle(pen, obstacle, this.centre(...obstacle.at));
  }

  drawCells(pen) {
    const { camera, ctx } = pen;
    if (camera.scale < FAINTEST_CELL) return;
    const [[west, north], [east, south]] = [[0, 0], [camera.width, camera.height]].map((pixel) => camera.toPicture(pixel));
    const step = this.grid.east[0];
    ctx.beginPath();
    for (let x = Math.floor(west / step) - 1; x * step < east + 1; x++) {
      if (!this.grid.hexes) {
        pen.trace([[x + 0.5, north], [x + 0.5, south]]);
        continue;
      }
      const edges = this.grid.corners.slice(2);
      for (let y = Math.floor(north) - 1; y < south + 1; y++) pen.trace(edges, [x * step, y + (Math.abs(x) % 2) / 2]);
    }
    for (let y = Math.floor(north); !this.grid.hexes && y < south; y++) pen.trace([[west, y + 0.5], [east, y + 0.5]]);
    Object.assign(ctx, { strokeStyle: faded("#7fa6e8", Math.min(0.11, camera.scale / 260)), lineWidth: 1, lineJoin: "bevel", lineCap: "butt" });
    ctx.stroke();
  }

  /** A ship's arcs of fire and the range bands around it, from where it is or would be. */
  drawReach(pen, token, colour) {
    const { ctx } = pen;
    const origin = this.centre(token.x, token.y);
    const pixel = pen.at(origin);
    const opacity = 0.22 / Math.sqrt(token.arcs.length);
    for (const { centre, width, reach } of token.arcs) {
      const radius = (reach + 0.5) * pen.camera.scale;
      const start = radians(token.heading + centre - width / 2 - 90);
      ctx.save();
      ctx.beginPath();
      pen.polygon(this.grid.ring(reach), origin);
      ctx.clip();
      ctx.beginPath();
      if (width < 360) ctx.moveTo(...pixel);
      ctx.arc(...pixel, radius * 1.5, start, start + radians(width));
      ctx.closePath();
      const strength = width < 360 ? opacity : opacity / 2;
      pen.fill(pen.halo(pixel, Math.min(radius, 520), colour, strength, strength / 9));
      pen.stroke(faded(colour, 0.35));
      ctx.restore();
    }
    const farthest = Math.max(...token.arcs.map((arc) => arc.reach));
    const reaches = [...new Set(token.arcs.map((arc) => arc.reach))].sort((a, b) => a - b);
    for (const [name, edge] of battle.range_bands.length ? battle.range_bands : reaches.map((reach) => ["reach", reach])) {
      ctx.beginPath();
      pen.polygon(this.grid.ring(edge), origin);
      pen.stroke(faded(colour, edge <= farthest ? 0.3 : 0.1), 1, [3, 5]);
      const rise = (edge + 0.5) * pen.camera.scale;
      if (edge < 2 || rise < 80) continue;
      const spots = [0, 180, 90, 270].map((heading) => along(heading, rise - (heading % 180 ? 50 : 10)).map((value, axis) => value + pixel[axis]));
      pen.labels.note(`${name.toUpperCase()} ${edge}`, spots);
    }
  }
}

/** Ships in one cell stand in a ring, or a crowd of them in a spiral. */
function fanned(index, count, across) {
  if (count === 1) return [0, 0];
  if (count <= 6) return along(across + (index * 360) / count, 0.8 + count * 0.16);
  return along(index * GOLDEN_ANGLE, 1.1 * Math.sqrt(index + 0.4));
}
