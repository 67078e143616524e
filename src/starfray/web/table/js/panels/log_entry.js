// One entry of the log. It opens to each of its lines, with the roll and the rule.
import { computed, defineComponent, nextTick, ref } from "vue";
import { flourish, needed, ruleTitle, sentences, upshot } from "../entries.js";
import { showRule } from "../store.js";
import { Actions, Mark, Terms } from "./parts.js";

/** @import { PropType } from "vue" */
/** @import { Term } from "#types/table" */
/** @import { Entry, Rolled } from "../entries.js" */

const MOST_FACES = 24;
const TONES = { good: "Good for you", bad: "Bad for you", neutral: undefined };

/** @param {Term[]} terms */
const triples = (terms) => terms.map(({ name, value, rule }) => [name, value, rule]);

/** A roll's total, over what it needed. */
export const Total = defineComponent({
  props: {
    entry: { type: /** @type {PropType<Entry>} */ (Object), required: true },
    line: { type: /** @type {PropType<Rolled>} */ (Object), required: true },
  },
  template: `
    <span class="sf-total">
      <b>{{ line.roll.total }}</b><small v-if="needed(entry, line)">{{ needed(entry, line) }}</small><small v-if="line.roll.typed">typed</small>
    </span>`,
  setup: () => ({ needed }),
});

export default defineComponent({
  components: { Actions, Mark, Terms, Total },
  props: { entry: { type: /** @type {PropType<Entry>} */ (Object), required: true }, side: String, opensRound: Boolean },
  template: `
    <li v-if="opensRound" class="sf-heading sf-round">{{ entry.first.round ? "Round " + entry.first.round : "Opening" }}</li>
    <li ref="item" class="sf-line" :class="[entry.first.cue, { open, grave }]" :data-tone="entry.last.tone">
      <button :aria-expanded="open" :aria-description="TONES[entry.last.tone]" @click="toggle">
        <Mark v-if="side" :side="side" /><i v-else class="sf-mark" />
        <span>
          <Total v-if="shown" :entry="entry" :line="shown" />
          <em v-if="flourish(entry)" class="sf-flourish">{{ flourish(entry) }}</em>
          {{ entry.first.text }}
          <span v-if="!open && result" class="sf-result">{{ result }}</span>
        </span>
      </button>
      <template v-if="open">
        <div v-for="(line, index) in entry.lines" :key="line.serial" class="sf-working">
          <p v-if="index" class="sf-then"><span>{{ line.text }}</span><Total v-if="line.roll" :entry="entry" :line="line" /></p>
          <template v-if="line.roll">
            <p class="sf-faces">
              {{ line.roll.dice }}
              <b v-for="(face, place) in line.roll.faces.slice(0, MOST_FACES)" :key="place">{{ face }}</b>
            </p>
            <Terms :modifiers="triples(line.roll.modifiers)" :against="triples(line.roll.against)" />
            <p class="sf-hint">{{ line.roll.arithmetic }}</p>
            <Actions v-if="line.roll.key" on="roll" :subject="line.roll.key" />
          </template>
          <button v-if="line.rule !== entry.lines[index - 1]?.rule" class="sf-link" @click="showRule(line.rule)">
            <q-icon name="menu_book" /> {{ ruleTitle(line) }}
          </button>
        </div>
      </template>
    </li>`,
  setup(props) {
    const open = ref(false);
    const item = ref(/** @type {HTMLElement | undefined} */ (undefined));
    const result = computed(() => sentences(upshot(props.entry)));
    const grave = computed(() => props.entry.lines.some(({ cue }) => cue === "explosion" || cue === "jump"));
    const shown = computed(() => (open.value && !props.entry.first.roll ? undefined : props.entry.rolls[0]));
    function toggle() {
      open.value = !open.value;
      void nextTick(() => item.value?.scrollIntoView({ block: "nearest" }));
    }
    return { MOST_FACES, TONES, open, item, result, grave, shown, toggle, flourish, ruleTitle, showRule, triples };
  },
});
