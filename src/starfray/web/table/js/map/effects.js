// Shots, shield flashes, explosions and jumps, played once from the cues of new log lines.
import { NOBODY, livery } from "../store.js";
import { between } from "./camera.js";
import { along, headingOf, radians } from "./grid.js";
import { faded, noise } from "./pen.js";

const GAP_MS = 330;
const LONGEST_VOLLEY_MS = 2200;
const MOST_AT_ONCE = 40;

function bolts(pen, t, shooter, target, wide) {
  const [from, aim] = [shooter.pixel, target.pixel];
  const aside = along(headingOf(aim[0] - from[0], aim[1] - from[1]) + 90, wide * (target.radius + 12));
  const to = aim.map((value, axis) => from[axis] + (value + aside[axis] - from[axis]) * (1 + wide * 0.35));
  const point = (part) => from.map((value, axis) => between(value, to[axis], Math.max(0, Math.min(1, part))));
  const { colour } = livery(shooter.side);
  pen.glow(from, shooter.radius * 1.5, colour, 0.6 * (1 - 2 * t));
  pen.ctx.beginPath();
  for (const head of [0, 0.26, 0.52].map((lag) => t * 1.7 - lag).filter((part) => part > 0 && part < 1.16)) {
    pen.ctx.moveTo(...point(head - 0.16));
    pen.ctx.lineTo(...point(head));
  }
  pen.stroke(faded(colour, 0.3), 9);
  pen.stroke(colour, 3.5);
  pen.stroke("#ffffff", 1.3);
  if (!wide && t > 0.55) pen.glow(aim, target.radius * 1.6, "#ffffff", 1.8 * (1 - t));
}

function sparks(pen, t, { pixel }, reach, count) {
  pen.ctx.beginPath();
  for (let spark = 0; spark < count; spark++) {
    const [x, y] = along(noise(spark, count) * 360, reach * (0.4 + noise(spark, 7) * 0.6) * Math.sqrt(t));
    pen.ctx.moveTo(pixel[0] + x * 0.75, pixel[1] + y * 0.75);
    pen.ctx.lineTo(pixel[0] + x, pixel[1] + y);
  }
  pen.stroke(faded("#ffd08a", 1 - t), 1.8);
}

/** For each cue: how long it lasts, and how it is drawn at `t` from 0 to 1. */
const PLAYS = {
  hit: [520, (pen, t, ship, target) => bolts(pen, t, ship, target, 0)],
  miss: [520, (pen, t, ship, target) => bolts(pen, t, ship, target, 1)],
  shields: [
    600,
    (pen, t, _, { pixel, radius }) => {
      pen.circle(pixel, radius * (1.35 + 0.25 * t));
      pen.fill(pen.halo(pixel, radius * 1.5, "#7fd0ff", 0, 0.55 * (1 - t)));
      pen.stroke(faded("#d6f0ff", 1 - t), 2);
    },
  ],
  damage: [
    600,
    (pen, t, _, target) => {
      pen.glow(target.pixel, target.radius * 1.8, "#ff8a3c", 0.9 * (1 - t));
      sparks(pen, t, target, target.radius * 2.4, 12);
    },
  ],
  explosion: [
    1100,
    (pen, t, ship) => {
      const reach = Math.max(14, ship.radius) * 4;
      pen.glow(ship.pixel, reach * (0.4 + 0.6 * Math.sqrt(t)), "#ff7a2e", 1 - t);
      pen.glow(ship.pixel, reach * 0.5, "#fff6d8", 1.3 - 2 * t);
      pen.circle(ship.pixel, reach * 1.2 * Math.sqrt(t));
      pen.stroke(faded("#ffe2b0", 0.8 * (1 - t) ** 2), 2.5);
      sparks(pen, t, ship, reach * 1.4, 28);
    },
  ],
  jump: [
    700,
    (pen, t, { pixel, radius, heading }) => {
      const [x, y] = along(heading, 700 * t * t);
      pen.glow(pixel, radius * 3, "#cfe8ff", 1 - t);
      pen.ctx.beginPath();
      pen.ctx.ellipse(pixel[0] + x, pixel[1] + y, 1 + radius * 0.3 * (1 - t), radius + 320 * t, radians(heading), 0, 7);
      pen.fill(faded("#e8f6ff", 1 - t));
    },
  ],
};

export class Effects {
  queue = [];

  announce(lines, now, bodies) {
    const cued = lines.filter((line) => PLAYS[line.cue]).slice(-MOST_AT_ONCE);
    const gap = Math.min(GAP_MS, LONGEST_VOLLEY_MS / cued.length);
    let start = Math.min(now + GAP_MS * 2, Math.max(now, ...this.queue.map((effect) => effect.start + gap)));
    for (const { cue, ship, target } of cued) {
      const subjects = [ship, target === NOBODY ? ship : target].map((id) => bodies.ofShip(id));
      if (!subjects.every((body) => body?.pixel)) continue;
      this.queue.push({ cue, subjects, start });
      start += gap;
    }
  }

  /** When the last effect that involves a ship is under way, or 0 if there is none. */
  lastOf(ship) {
    const involved = this.queue.filter((effect) => effect.subjects.some((body) => body.token.ship === ship));
    return Math.max(0, ...involved.map((effect) => effect.start + 120));
  }

  get end() {
    return Math.max(0, ...this.queue.map((effect) => effect.start + PLAYS[effect.cue][0]));
  }

  draw(pen, now) {
    this.queue = this.queue.filter((effect) => now < effect.start + PLAYS[effect.cue][0]);
    pen.ctx.globalCompositeOperation = "lighter";
    for (const { cue, subjects, start } of this.queue) {
      const [duration, play] = PLAYS[cue];
      if (now >= start) play(pen, (now - start) / duration, ...subjects);
    }
    pen.ctx.globalCompositeOperation = "source-over";
  }
}
