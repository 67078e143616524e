// The tokens on screen, which glide to their new places and linger until they have been seen to go.
import { battle } from "../store.js";
import { between, ease } from "./camera.js";

const FLIGHT_MS = 550;
const MOST_JOSTLED = 60;
const JOSTLES = 12;

export class Bodies {
  all = new Map();
  byShip = new Map();

  /** `leaves` gives the time at which a ship that is no longer in the picture disappears. */
  update(picture, now, animated, leaves) {
    for (const [id, place] of picture.places) {
      const token = battle.tokens.get(id);
      const ship = battle.ships.get(token.ship);
      const body = this.all.get(id) ?? { point: place.point, heading: place.heading, fan: place.fan };
      const pose = (each) => each && [each.point, each.heading, each.fan].join();
      if (pose(body.place) !== pose(place)) {
        const followed = place.route.length > 1 && String(place.route[0]) === String(body.place?.point);
        body.from = { heading: body.heading, fan: body.fan, points: followed ? place.route : [body.point, place.point] };
        body.start = animated && body.place ? now : -Infinity;
      }
      this.all.set(id, Object.assign(body, { token, ship, side: ship?.side ?? token.side, place, leaves: Infinity }));
      if (ship) this.byShip.set(ship.id, body);
    }
    for (const [id, body] of this.all) {
      if (!picture.places.has(id)) body.leaves = Math.min(body.leaves, leaves(body.token.ship));
    }
  }

  /** Brings every body's `pixel`, `radius` and `heading` up to date, and says whether any is still moving. */
  advance(now, picture, camera) {
    let moving = false;
    for (const [id, body] of this.all) {
      const { from, place } = body;
      const t = (body.flown = ease((now - body.start) / FLIGHT_MS));
      const legs = t * (from.points.length - 1);
      const [a, b] = [from.points[Math.floor(legs)], from.points[Math.ceil(legs)]];
      body.point = [0, 1].map((axis) => between(a[axis], b[axis], legs % 1));
      body.fan = [0, 1].map((axis) => between(from.fan[axis], place.fan[axis], t));
      body.heading = from.heading + (((((place.heading - from.heading) % 360) + 540) % 360) - 180) * t;
      body.radius = picture.radiusOf(body.token, camera.scale);
      const spread = Math.max(body.radius, picture.radiusOf({ size: 1 }, camera.scale));
      body.pixel = camera.toScreen(body.point).map((value, axis) => value + body.fan[axis] * spread);
      if (now < body.leaves) moving ||= t < 1 || body.leaves < Infinity;
      else if (this.all.delete(id)) this.byShip.delete(body.token.ship);
    }
    return moving;
  }

  /** Nudges overlapping ships apart, and clear of any `ghost`, which stays where it is. */
  jostle(ghost) {
    const ships = [...this.all.values()].filter((body) => body.ship);
    if (ships.length > MOST_JOSTLED) return;
    for (let pass = 0; pass < JOSTLES; pass++) {
      ships.forEach((body, index) => {
        for (const other of ships.slice(index + 1)) part(body, other, 0.5);
        if (ghost && ghost.token !== body.token) part(body, ghost, 1);
      });
    }
  }

  ofShip(ship) {
    return this.byShip.get(ship);
  }

  /** The nearest ship that a finger at this pixel could mean. */
  at([x, y], slack) {
    const away = (body) => Math.hypot(body.pixel[0] - x, body.pixel[1] - y);
    const near = [...this.all.values()].filter((body) => body.ship && body.pixel && away(body) < body.radius + slack);
    return near.sort((a, b) => away(a) - away(b))[0];
  }
}

/** Ends the overlap of two bodies. The first takes `share` of the move. */
function part(one, other, share) {
  const gap = [one.pixel[0] - other.pixel[0] || 0.01, one.pixel[1] - other.pixel[1]];
  const apart = Math.hypot(...gap);
  const overlap = (one.radius + other.radius) * 1.08 + 3 - apart;
  if (overlap <= 0) return;
  one.pixel = one.pixel.map((value, axis) => value + (gap[axis] / apart) * overlap * share);
  other.pixel = other.pixel.map((value, axis) => value - (gap[axis] / apart) * overlap * (1 - share));
}
