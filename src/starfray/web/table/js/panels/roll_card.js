// A roll as it lands: the die, what it needed and what it did.
import { computed, defineComponent } from "vue";
import { FREE_ROLL, flourish, needed, ruleOf, ruleTitle, sentences, upshot } from "../entries.js";
import { battle, signed } from "../store.js";
import Die, { diceOf } from "./die.js";

/** @import { PropType } from "vue" */
/** @import { Entry, Rolled } from "../entries.js" */

export default defineComponent({
  components: { Die },
  props: {
    entry: { type: /** @type {PropType<Entry>} */ (Object), required: true },
    /** The rolls of the entry that were this person's. */
    rolls: { type: /** @type {PropType<Rolled[]>} */ (Array), required: true },
  },
  template: `
    <article class="sf-card" :class="{ critical: special, ruled }" :data-tone="entry.last.tone">
      <div class="sf-dice"><Die v-for="(die, place) in dice" :key="place" v-bind="die" /></div>
      <div class="sf-verdict">
        <h2>
          <strong>{{ special || verdict }}</strong>
          <span>{{ sum }}<b>{{ rolls[0].roll.total }}</b>{{ need && ", " + need }}</span>
          <span v-if="amount" class="sf-further">{{ shot ? "Damage" : ruleTitle(amount) }} <Die :sides="0" :face="amount.roll.total" /></span>
        </h2>
        <p><span :class="{ 'sf-lead': result }">{{ entry.first.text }}</span> <span class="sf-result">{{ result }}</span></p>
      </div>
    </article>`,
  setup(props) {
    const main = computed(() => props.rolls[0]);
    const dice = computed(() => diceOf(main.value.roll));
    // A die that was rolled in defence takes no credit for the attacker's luck.
    const special = computed(() => (props.entry.last.critical || main.value === props.entry.rolls[0] ? flourish(props.entry) : ""));
    const shot = computed(() => props.entry.lines.find(({ cue }) => cue === "hit" || cue === "miss"));
    const amount = computed(() => props.rolls.slice(1).find((line) => ruleOf(line)?.dice === "damage"));
    const verdict = computed(() => {
      const { roll, rule } = main.value;
      if (shot.value && main.value === props.entry.rolls[0]) return shot.value.cue === "hit" ? "Hit" : "Miss";
      if (roll.succeeded !== null) return roll.succeeded ? "Success" : "Failure";
      return rule === FREE_ROLL ? roll.dice : ruleTitle(main.value);
    });
    const sum = computed(() => {
      const { total, modifiers } = main.value.roll;
      const added = modifiers.reduce((all, { value }) => all + value, 0);
      return added && dice.value[0].sides ? `${total - added} ${signed(added)} = ` : "";
    });
    const need = computed(() => needed(props.entry, main.value));
    const result = computed(() => sentences(upshot(props.entry)));
    const ruled = computed(() => {
      const latest = battle.log.filter(({ rule }) => rule === "ruling").at(-1);
      return props.entry.lines.some(({ serial }) => serial === latest?.serial);
    });
    return { ruled, dice, special, shot, amount, verdict, sum, need, result, ruleTitle };
  },
});
