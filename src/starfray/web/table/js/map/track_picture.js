// A battle on a distance track: a ruler, with the sides drawn up above and below their places on it.
import { art, battle, livery } from "../store.js";
import { INK, MUTED, faded } from "./pen.js";

const SLICE = 0.1;
const CLEARANCE = 0.62;
const LABEL_HEIGHT = 0.52;
const NAMED_UP_TO = 14;

export class TrackPicture {
  constructor(tokens, { width, height }, sideOf) {
    this.tokens = tokens;
    this.sideOf = sideOf;
    this.mostScale = width > 700 ? 62 : 40;
    const xs = tokens.length ? tokens.map((token) => token.x) : [0];
    [this.first, this.last] = [Math.min(...xs) - 1, Math.max(...xs) + 1];
    // A crowd that is too tall for the screen gets a longer track, which lets it spread sideways.
    for (let scale = this.mostScale; ; scale /= 1.15) {
      this.step = Math.min(4, width / scale / (this.last - this.first));
      this.pack();
      if ((this.below - this.above) * scale <= height || scale < 4) break;
    }
    const [left, right] = [this.first + 0.4, this.last - 0.4].map((x) => x * this.step);
    this.extent = [[left, Math.min(-1.5, this.above)], [right, Math.max(1.5, this.below)]];
  }

  /** Stands each ship as near to the ruler as those before it allow, the largest first. */
  pack() {
    this.places = new Map();
    this.above = this.below = 0;
    const skylines = { "-1": new Map(), 1: new Map() };
    const named = this.tokens.length <= NAMED_UP_TO;
    for (const token of [...this.tokens].sort((a, b) => b.size - a.size)) {
      const way = battle.sides.indexOf(this.sideOf(token)) % 2 ? 1 : -1;
      const radius = art.radii[token.size];
      const labelled = named || token.size > 2;
      const half = Math.max(radius + 0.08, labelled ? 0.95 : 0);
      const columns = Math.max(1, Math.floor((this.step - 0.3) / (2 * half)));
      const alone = this.tokens.filter((other) => other.x === token.x && this.sideOf(other) === this.sideOf(token)).length < 3;
      const spots = Array.from({ length: alone ? 1 : columns }, (_, column) => {
        const shift = alone ? 0 : (column - (columns - 1) / 2) * 2 * half;
        const x = token.x * this.step + shift;
        const slices = Array.from({ length: Math.floor((2 * half) / SLICE) - 1 }, (_, n) => Math.round((x - half) / SLICE) + n + 1);
        return { x, shift, slices, floor: Math.max(...slices.map((slice) => skylines[way].get(slice) ?? CLEARANCE)) };
      });
      const [spot] = spots.sort((a, b) => a.floor - b.floor || Math.abs(a.shift) - Math.abs(b.shift));
      const caption = labelled ? LABEL_HEIGHT + 0.2 : 0.22;
      const top = spot.floor + 2 * radius + caption;
      for (const slice of spot.slices) skylines[way].set(slice, top);
      const y = way * (spot.floor + radius + (way < 0 ? caption : 0));
      this.places.set(token.id, { point: [spot.x, y], heading: this.headingOf(token), fan: [0, 0], route: [], unlabelled: !labelled });
      [this.above, this.below] = [Math.min(this.above, way * top), Math.max(this.below, way * top)];
    }
  }

  headingOf(token) {
    if (token.heading % 180) return token.heading;
    const enemy = this.tokens.find((other) => this.sideOf(other) !== this.sideOf(token));
    return enemy && enemy.x < token.x ? 270 : 90;
  }

  centre(x) {
    return [x * this.step, 0];
  }

  cellAt([x]) {
    return [Math.round(x / this.step) + 0, 0];
  }

  radiusOf(token, scale) {
    return art.radii[token.size] * scale;
  }

  distance(one, other) {
    return Math.abs(other.x - one.x);
  }

  draw(pen) {
    const { camera, ctx } = pen;
    const gap = this.step * camera.scale;
    const axis = pen.at([0, 0])[1];
    const every = [1, 2, 5, 10, 20, 50, 100, 1000].find((count) => count * gap >= 30) ?? 10000;
    const sides = new Map(this.tokens.map((token) => [token.x, this.sideOf(token)]));
    const beam = ctx.createLinearGradient(0, axis - 60, 0, axis + 60);
    [0, 0.14, 0].forEach((opacity, index) => beam.addColorStop(index / 2, faded("#5c8cff", opacity)));
    ctx.fillStyle = beam;
    ctx.fillRect(0, axis - 60, camera.width, 120);
    ctx.beginPath();
    ctx.moveTo(0, axis);
    ctx.lineTo(camera.width, axis);
    pen.stroke("#7fa6e888", 1.5);

    for (const token of this.tokens) {
      const [x, y] = this.places.get(token.id).point;
      ctx.beginPath();
      pen.trace([this.centre(token.x), [x, Math.sign(y) * 0.5], [x, y]]);
      pen.stroke(faded(livery(this.sideOf(token)).colour, this.tokens.length > NAMED_UP_TO ? 0.12 : 0.3));
    }
    const [west, east] = [0, camera.width].map((x) => camera.toPicture([x, 0])[0] / this.step);
    const marked = new Set();
    for (let place = Math.floor(west / every) * every; place < east + every; place += every) marked.add(place);
    pen.font(11, 700);
    for (const place of [...marked, ...sides.keys()]) {
      const [x] = pen.at(this.centre(place));
      if (marked.delete(place)) {
        ctx.fillStyle = "#7fa6e812";
        ctx.fillRect(x - 0.5, 0, 1, camera.height);
      }
      pen.circle([x, axis], 11);
      pen.fill(INK);
      pen.stroke(sides.has(place) ? "#e6edf9" : "#7fa6e855", sides.has(place) ? 1.5 : 1);
      pen.text(place, [x, axis + 0.5], sides.has(place) ? "#ffffff" : MUTED);
    }
  }

  /** Lights the stretch of the track that a ship's weapons reach. */
  drawReach(pen, token, side) {
    const { colour } = livery(side);
    const reaches = [...token.arcs.map((arc) => ["reach", arc.reach]), ...battle.range_bands];
    const farthest = Math.max(...(token.arcs.length ? token.arcs.map((arc) => arc.reach) : reaches.map(([, edge]) => edge)));
    pen.font(10);
    for (const [edge, name] of new Map(reaches.map(([name, edge]) => [edge, name]))) {
      if (edge > farthest) continue;
      const [[left, axis], [right]] = [-1, 1].map((way) => pen.at(this.centre(token.x + way * (edge + 0.5))));
      pen.ctx.beginPath();
      pen.ctx.roundRect(left, axis - 16, right - left, 32, 16);
      pen.fill(faded(colour, 0.09));
      pen.stroke(faded(colour, 0.4));
      if (this.step * pen.camera.scale < 70) continue;
      pen.text(name.toUpperCase(), [left + 6, axis - 24], MUTED, "left");
      pen.text(name.toUpperCase(), [right - 6, axis - 24], MUTED, "right");
    }
  }
}
