// A question's menu with its options in place, and which option a tap on an action or a target stands for.

/** @import { Option, QuestionView } from "#types/table" */
/** @typedef {{ name: string, options: Option[], parts: Branch[] }} Branch An action, a target or an aim. */

/** @type {WeakMap<QuestionView, Branch[]>} */
const menus = new WeakMap();

/** @param {string} name @param {Branch[]} parts @returns {Branch} */
const branch = (name, parts) => ({ name, parts, options: parts.flatMap((part) => part.options) });

/** @param {QuestionView} form */
export function actionsOf(form) {
  const alone = form.options.map(({ label }, option) => ({ name: label, targets: [{ name: "", aims: [{ name: "", option }] }] }));
  const leaf = (/** @type {{ name: string, option: number }} */ { name, option }) => ({ name, parts: [], options: [form.options[option]] });
  const actions =
    menus.get(form) ??
    (form.menu?.actions ?? alone).map(({ name, targets }) => branch(name, targets.map((each) => branch(each.name, each.aims.map(leaf)))));
  menus.set(form, actions);
  return actions;
}

/** The ship that each option is about, or -1. @param {QuestionView} form @returns {Map<Option, number>} */
export function shipsOf(form) {
  const ships = new Map(form.options.map((option) => [option, option.target]));
  for (const { aims, ship } of form.kind === "plot" ? [] : (form.menu?.actions.flatMap(({ targets }) => targets) ?? [])) {
    for (const { option } of ship < 0 ? [] : aims) ships.set(form.options[option], ship);
  }
  return ships;
}

/** @param {Branch[]} branches @param {string | undefined} id */
export const holding = (branches, id) => branches.find(({ options }) => options.some((option) => option.id === id));

/** The action, the target and the aim that lead to an option. @param {QuestionView} form @param {string | undefined} id */
export function pathTo(form, id) {
  const action = holding(actionsOf(form), id);
  const target = holding(action?.parts ?? [], id);
  return { action, target, aim: holding(target?.parts ?? [], id) };
}

/** The available option that changes least of the one `now` chosen, or else the most promising.
 * @param {QuestionView} form @param {Option[]} options @param {string | undefined} now */
export function closest(form, options, now) {
  const { action, target, aim } = pathTo(form, now);
  const sameAim = new Set(action?.parts.flatMap(({ parts }) => parts.filter(({ name }) => name === aim?.name).flatMap((each) => each.options)));
  const ship = target?.options[0].target ?? -1;
  /** @param {Option} option */
  const rank = (option) =>
    [option.id === now, sameAim.has(option), ship >= 0 && option.target === ship, option.id === form.suggested, !option.rare].reduce(
      (sum, holds) => 2 * sum + Number(holds),
      0,
    ) + (option.chance ?? 0) / 2;
  const offered = options.filter((option) => !option.unavailable);
  return offered.length ? offered.reduce((best, option) => (rank(option) > rank(best) ? option : best)) : undefined;
}
