// Chooses the picture for the battle, and what the open question adds to it.
import { answerTo, asked, available } from "../questions/drafts.js";
import { plotOf } from "../questions/plotting.js";
import { NOBODY, battle, desk, ownShips, tokenOf } from "../store.js";
import { DialPicture } from "./dial_picture.js";
import { gridOf } from "./grid.js";
import { GridPicture } from "./grid_picture.js";
import { LineUpPicture, TrackPicture } from "./track_picture.js";

/** While plotting, an enemy this many times farther off than the lit cells reach is left out of the frame. */
const FAR = 2.2;
const FEW_SHIPS = 12;

const sideOf = (token) => battle.ships.get(token.ship)?.side ?? token.side;

/** The ship in the middle of the dial. */
function observerAmong(tokens) {
  const observers = new Set(battle.bearings.map((bearing) => bearing.observer));
  const players = [...battle.ships.values()].filter((ship) => ship.player);
  const wanted = [asked.value?.ship, desk.ship, ...[...ownShips(), ...players].map((ship) => ship.id), ...observers];
  const present = wanted.filter((ship) => ship !== NOBODY && tokenOf(ship));
  return tokenOf(present.find((ship) => observers.has(ship)) ?? present[0]) ?? tokens[0];
}

/** `room` is the width and height that the picture has, in pixels. */
export function pictureFor(room) {
  const tokens = [...battle.tokens.values()];
  const grid = gridOf(battle.space);
  if (battle.mapless && !battle.bearings.length) return new LineUpPicture(tokens, room, sideOf);
  if (grid) return new GridPicture(grid, tokens, room);
  const dial = battle.space === "bearings" || ((desk.dial || battle.mapless) && battle.bearings.length);
  return dial && tokens.length ? new DialPicture(tokens, room, observerAmong(tokens)) : new TrackPicture(tokens, room, sideOf);
}

function targetsOf(form) {
  const chosen = [answerTo(form)].flat();
  const targets = new Map();
  for (const { id, target, chance } of available(form)) {
    const [known, mine] = [targets.get(target), chosen.includes(id) || form.kind === "dice"];
    if (target === NOBODY || known?.chosen || (known && !mine && known.chance >= chance)) continue;
    targets.set(target, { ship: target, chance, chosen: mine });
  }
  return [...targets.values()];
}

/** On a grid, the frame closes in on the ship that is moving or choosing a target. */
function pointsToFrame(picture, plot, acting, targets) {
  if (!plot) {
    const involved = [acting, ...targets.map((target) => target.ship)].map(tokenOf).filter(Boolean);
    const closing = picture.grid && targets.length && involved.length > 1 && battle.tokens.size > FEW_SHIPS;
    return closing ? involved.map(({ x, y }) => picture.centre(x, y)) : picture.extent;
  }
  const { token, grid } = plot;
  const away = (x, y) => grid.distance(x - token.x, y - token.y);
  const reach = Math.max(4, ...plot.litCells.map((cell) => away(...cell)));
  const near = [...battle.tokens.values()].filter((other) => away(other.x, other.y) <= reach * FAR);
  return [...plot.litCells, ...near.map(({ x, y }) => [x, y])].map((cell) => grid.centre(...cell));
}

export function sceneFor(picture, margins) {
  const form = asked.value;
  const plot = plotOf(form);
  const [acting, targets] = form ? [form.ship, targetsOf(form)] : [NOBODY, []];
  return { picture, plot, acting, targets, margins, points: pointsToFrame(picture, plot, acting, targets) };
}
