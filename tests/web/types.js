// Never run: `make lint` fails if tsc refuses a right line here, or lets a wrong one pass.
/** @import { Gesture as PlanGesture, PlanView } from "#types/builder" */
/** @import { Field } from "#types/forms" */
/** @import { QuestionView, LogLine, ShipView } from "#types/table" */
import { play, tell } from "starfray-table/link.js";
import { gridOf } from "starfray-table/map/grid.js";
import { battle } from "starfray-table/store.js";

/** @type {(ship: ShipView, form: QuestionView, line: LogLine, plan: PlanView, field: Field) => unknown[]} */
export const right = (ship, form, line, plan, field) => [
  battle.round.toFixed(),
  gridOf(battle.space),
  ship.status === "destroyed",
  ship.facts[0][1].trim(),
  form.routes[0][0].trim(),
  form.routes[0][4].toFixed(),
  form.ticket.trim(),
  line.roll?.total,
  plan.scene.tokens[0].heading.toFixed(),
  field.item?.label,
  tell("beat"),
  tell("pick-cell", { cell: [1, 2] }),
  play("undo"),
  /** @satisfies {PlanGesture} */ ({ gesture: "turn", steps: 1 }),
];

/** @type {typeof right} */
export const wrong = (ship, form, line, plan, field) => [
  // @ts-expect-error A misspelt field of the view.
  battle.ronud,
  // @ts-expect-error A misspelt field, deep within.
  battle.ships.get(0)?.gauges[0].valeu,
  // @ts-expect-error No member of the enum.
  ship.status === "sunk",
  // @ts-expect-error Past a tuple's end.
  ship.facts[0][2],
  // @ts-expect-error The wrong type for this place of an array-like Struct.
  form.routes[0][0].toFixed(),
  // @ts-expect-error It may be unset.
  line.roll.total,
  // @ts-expect-error It may be None.
  battle.outcome.text,
  // @ts-expect-error It is left out when it has its default.
  field.help.trim(),
  // @ts-expect-error It is spelt as in Python.
  plan.canTurn,
  // @ts-expect-error A cell has two numbers.
  tell("pick-cell", { cell: [1] }),
  // @ts-expect-error The dice are missing.
  tell("roll"),
  // @ts-expect-error The page may not send this command.
  play("rewind", { chapter: 0 }),
];
