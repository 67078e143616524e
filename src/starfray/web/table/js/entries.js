// The log as entries: an attack or a check, with all that came of it. The server says which lines belong together.
import { computed } from "vue";
import { battle } from "./store.js";

/** @import { LoggedRoll } from "#types/table" */
/** @import { Line } from "./store.js" */
/** @typedef {Line & { roll: LoggedRoll }} Rolled */
/**
 * @typedef {object} Entry
 * @property {Line} first
 * @property {Line} last It has the tone of the whole.
 * @property {Line[]} lines
 * @property {Rolled[]} rolls
 * @property {number} end The place of its last line in the log.
 */

export const FREE_ROLL = "free-roll";
const LANDINGS = ["hit", "miss", "shields", "damage"];

/** @param {Line} line @returns {line is Rolled} */
const isRolled = (line) => !!line.roll;

/** An entry that hasn't changed stays the same object, so that it isn't drawn again. @type {WeakMap<Line, Entry>} */
const earlier = new WeakMap();

export const entries = computed(() => {
  /** @type {Entry[]} */
  const found = [];
  /** @type {Entry[]} */
  const byLine = [];
  battle.log.forEach((line, end) => {
    let entry = line.follows ? byLine[end - line.follows] : undefined;
    if (!entry) found.push((entry = { first: line, last: line, lines: [], rolls: [], end }));
    byLine.push(Object.assign(entry, { last: line, end }));
    entry.lines.push(line);
    if (isRolled(line)) entry.rolls.push(line);
  });
  return found.map((entry) => {
    const same = earlier.get(entry.last);
    if (same?.first === entry.first) return Object.assign(same, { end: entry.end });
    earlier.set(entry.last, entry);
    return entry;
  });
});

/** What came of an entry: its lines from where the blow last landed, or else all but the first. @param {Entry} entry */
export function upshot({ lines }) {
  const landed = lines.map((line) => LANDINGS.includes(line.cue ?? "")).lastIndexOf(true);
  const harmed = lines.findIndex((line) => line.cue === "damage");
  const from = Math.max(1, harmed < 0 ? landed : harmed);
  // An action or a ruling is announced first, and its check says whether it came off.
  const check = from > 1 && !lines[0].roll && !lines[1].cue && typeof lines[1].roll?.succeeded === "boolean";
  return [...(check ? [lines[1]] : []), ...lines.slice(from)];
}

/** Each line of an action or a ruling starts with its name, which is said once. @param {Line[]} lines */
export function sentences(lines) {
  const name = (/** @type {Line | undefined} */ line) => /^.+?: /.exec(line?.text ?? "")?.[0] ?? "";
  return lines.map((line, at) => line.text.slice(name(line) === name(lines[at - 1]) ? name(line).length : 0)).join(" ");
}

/**
 * What a roll needed, or the roll that was made against it. Empty if there was neither, or if it is hidden.
 * @param {Entry} entry
 * @param {Rolled} line
 */
export function needed({ rolls }, line) {
  const { target, under, total, post } = line.roll;
  if (target !== null) return `needed ${target}${under ? " or under" : ""}`;
  const reply = rolls[rolls.indexOf(line) + 1]?.roll;
  return reply && reply.post !== post && reply.against.some(({ value }) => value === total) ? `against ${reply.total}` : "";
}

/** The words for an entry that is out of the ordinary, or none. @param {Entry} entry */
export function flourish({ last, lines, rolls }) {
  if (last.critical) return "Critical hit";
  const [shot] = rolls;
  const natural = shot && /^1?d20$/.test(shot.roll.dice) && !shot.roll.under && shot.roll.faces[0] === 20;
  return natural && lines.some((line) => line.cue === "hit" && line.ship === shot.ship) ? "Natural 20" : "";
}

/** @param {{ rule: string }} citing */
export const ruleOf = ({ rule }) => battle.rulebook.rules.find(({ id }) => id === rule);

/** @param {Line} line */
export const ruleTitle = (line) => ruleOf(line)?.title ?? "The rule";
