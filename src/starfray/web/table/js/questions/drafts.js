// Which question is in front of the user, and the answers that they have begun but not sent.
import { computed, watch } from "vue";
import { play, tell } from "../link.js";
import { NOBODY, battle, desk, passing } from "../store.js";

export const IMPROVISE = "improvise";

const open = computed(() => (battle.past ? [] : [...battle.questions.values()]));

export const othersQuestions = computed(() => open.value.filter((form) => battle.theirs.includes(form.ticket)));

export const ownQuestions = computed(() =>
  battle.seat?.captain ? [] : open.value.filter((form) => !battle.theirs.includes(form.ticket)),
);

/** A ticket changes whenever a question's odds or options do, but a half-made answer should outlast that. */
export const keyOf = (form) => [battle.round, form.post, form.kind, form.rule, form.prompt].join("|");

export const asked = computed(() => open.value.find((form) => keyOf(form) === desk.asking) ?? ownQuestions.value[0]);

export const available = (form) => form.options.filter((option) => !option.unavailable);

export function suggestedFirst(form) {
  const suggested = (option) => option.id === form.suggested;
  return available(form).sort((a, b) => suggested(b) - suggested(a));
}

/** The user's draft, as far as it is still legal, or else the suggestion. */
export function answerTo(form) {
  const draft = desk.drafts[keyOf(form)];
  if (draft === undefined) return form.suggested;
  const offered = (id) => available(form).some((option) => option.id === id);
  switch (form.kind) {
    case "pick":
      return offered(draft) ? draft : form.suggested;
    case "several":
      return draft.filter(offered).slice(0, form.most);
    case "plot":
      return offered(draft) || form.routes.some(([path]) => path === draft) ? draft : form.suggested;
    default:
      return draft;
  }
}

export function setDraft(form, value) {
  desk.drafts[keyOf(form)] = value;
}

/** Picks an option, or with several to choose, adds it to the end of the order or takes it out. */
export function choose(form, id) {
  if (form.kind !== "several") return setDraft(form, id);
  const chosen = answerTo(form);
  const alone = (each) => each === IMPROVISE || each.startsWith("action:");
  const without = chosen.filter((each) => each !== id && !alone(each) && !alone(id));
  setDraft(form, chosen.includes(id) ? without : [...without.slice(0, form.most - 1), id]);
}

/** The options that the map offers. Where only rare ones have targets, tapping a ship should just show it. */
export function aimedOptions(form) {
  const aimed = available(form).filter((option) => option.target !== NOBODY);
  const chosen = [answerTo(form)].flat();
  return aimed.some((option) => !option.rare || chosen.includes(option.id)) ? aimed : [];
}

/** Chooses the best option aimed at a ship, or the next one if it is already the target. */
export function aimAt(form, ship) {
  const aimed = aimedOptions(form).filter((option) => option.target === ship);
  if (!aimed.length || !["pick", "several"].includes(form.kind)) return false;
  const rank = (option) => (option.id === form.suggested ? 2 : (option.chance ?? 0) - option.rare);
  aimed.sort((a, b) => rank(b) - rank(a));
  const current = aimed.findIndex((option) => option.id === answerTo(form));
  choose(form, aimed[(current + 1) % aimed.length].id);
  return true;
}

export const canSend = (form) => passing.linked && !passing.sent.includes(form.ticket);

/** "Something else" goes with the words that were typed for it. */
function withIdea(form, value) {
  if (Array.isArray(value)) return value.map((each) => withIdea(form, each));
  return value === IMPROVISE && desk.ideas[keyOf(form)] ? `${IMPROVISE}:${desk.ideas[keyOf(form)]}` : value;
}

export function send(form, value = answerTo(form)) {
  if (!canSend(form)) return;
  passing.sent = [form.ticket];
  play("answer", { ticket: form.ticket, value: withIdea(form, value) });
}

export function sendAll(forms) {
  if (!forms.every(canSend)) return;
  passing.sent = forms.map((form) => form.ticket);
  const answers = forms.map((form) => ({ command: "answer", ticket: form.ticket, value: withIdea(form, answerTo(form)) }));
  tell("answer-all", { answers });
}

watch(
  () => battle.questions,
  (questions, before) => {
    if (battle.past) return;
    const keys = new Set([...questions.values()].map(keyOf));
    // The next question may read just like the one that this page has answered.
    for (const ticket of passing.sent) {
      if (before.has(ticket) && !questions.has(ticket)) keys.delete(keyOf(before.get(ticket)));
    }
    for (const key of Object.keys(desk.drafts)) if (!keys.has(key)) delete desk.drafts[key];
    for (const key of Object.keys(desk.ideas)) if (!keys.has(key)) delete desk.ideas[key];
    if (!keys.has(desk.asking)) desk.asking = "";
  },
  { flush: "sync" },
);

// Without a map, tapping a target replaces a shot that was chosen here before.
watch(
  () => battle.targets,
  (targets, before) => {
    for (const form of open.value) {
      const aimed = ["pick", "several"].includes(form.kind) && form.options.some((option) => option.target !== NOBODY);
      if (before && aimed && targets[form.ship] !== before[form.ship]) delete desk.drafts[keyOf(form)];
    }
  },
);
