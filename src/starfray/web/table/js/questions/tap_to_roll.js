// The die that waits for its player's tap.
import { defineComponent } from "vue";
import { ruleOf } from "../entries.js";
import Die from "../panels/die.js";
import { Terms } from "../panels/parts.js";
import { battle } from "../store.js";
import { canSend, send } from "./drafts.js";

/** @import { PropType } from "vue" */
/** @import { QuestionView } from "#types/table" */

/** Whether a question is a roll that waits for a tap, and not for real dice. @param {QuestionView} form */
export function waitsForTap({ kind, rule, ticket }) {
  const dice = ruleOf({ rule })?.dice;
  const typed = battle.seat.typed?.some((each) => each === dice);
  return kind === "dice" && !!battle.seat.taps && !typed && !battle.theirs.includes(ticket);
}

export default defineComponent({
  components: { Die, Terms },
  props: { form: { type: /** @type {PropType<QuestionView>} */ (Object), required: true } },
  template: `
    <div class="sf-tap">
      <button class="sf-dice" :aria-label="'Roll ' + form.dice" :disabled="!canSend(form)" @click="send(form, form.suggested)">
        <Die v-for="(sides, place) in form.sides.slice(0, 3)" :key="place" :sides="sides" face="?" />
      </button>
      <Terms :modifiers="form.options[0].modifiers" :against="form.options[0].against" />
    </div>`,
  setup: () => ({ canSend, send }),
});
