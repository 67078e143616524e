// Typing in real dice: one tap for a single die, or a keypad for each face or their sum.
import { computed } from "vue";
import { useKeys } from "../keys.js";
import { Terms } from "../panels/parts.js";
import { answerTo, canSend, send, setDraft } from "./drafts.js";

const MOST_FACE_BUTTONS = 20;
const KEYS = ["1", "2", "3", "4", "5", "Backspace", "6", "7", "8", "9", "0", " "];

export default {
  components: { Terms },
  props: ["form"],
  template: `
    <div class="sf-pad">
      <Terms :modifiers="form.options[0].modifiers" :against="form.options[0].against" />
      <output v-if="typed || !oneTap" class="sf-typed" aria-label="Your dice">
        <b v-for="(number, index) in numbers" :key="index">{{ number }}</b>
        <span>{{ hint }}</span>
      </output>
      <div v-if="oneTap" class="sf-keys" :style="{ '--columns': form.sides[0] > 12 ? 7 : form.sides[0] % 6 ? 5 : 6 }">
        <button v-for="face in form.sides[0]" :key="face" :disabled="!canSend(form)" @click="send(form, String(face))">{{ face }}</button>
      </div>
      <div v-else class="sf-keys" style="--columns: 6" data-repeats>
        <button v-for="key in KEYS" :key="key" :aria-label="{ Backspace: 'Delete', ' ': 'Next die' }[key]" @click="press(key)">
          <q-icon v-if="key === 'Backspace'" name="backspace" /><small v-else-if="key === ' '">next</small><template v-else>{{ key }}</template>
        </button>
      </div>
    </div>`,
  setup(props) {
    const typed = computed(() => (answerTo(props.form) === props.form.suggested ? "" : answerTo(props.form)));
    const numbers = computed(() => (typed.value ? typed.value.split(" ") : []));
    const oneTap = computed(() => props.form.sides.length === 1 && props.form.sides[0] <= MOST_FACE_BUTTONS);
    const hint = computed(() => {
      const count = props.form.sides.length;
      if (count === 1) return typed.value ? "" : "The number on the die";
      if (numbers.value.length > 1 || props.form.every_face) return `${numbers.value.filter(Boolean).length} of ${count} dice`;
      return typed.value ? "as the sum" : `Only the ${count} dice: their sum, or each face`;
    });
    function press(key) {
      const gap = key === " " && (!typed.value || typed.value.endsWith(" "));
      const text = key === "Backspace" ? typed.value.slice(0, -1) : typed.value + (gap ? "" : key);
      setDraft(props.form, text || props.form.suggested);
    }
    useKeys((name) => {
      const key = name === "," ? " " : name;
      if (!KEYS.includes(key) || (key === " " && !typed.value)) return false;
      press(key);
      return true;
    });
    return { KEYS, typed, numbers, oneTap, hint, press, send, canSend };
  },
};
