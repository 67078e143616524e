// A question's options, each with its odds, or the reason that it can't be chosen.
import { computed, nextTick, ref, watch } from "vue";
import { useKeys } from "../keys.js";
import { Terms } from "../panels/parts.js";
import { desk, percent } from "../store.js";
import { Histogram, inBrief } from "./damage_odds.js";
import { IMPROVISE, answerTo, choose, keyOf, send, suggestedFirst } from "./drafts.js";

const FEW_UNAVAILABLE = 2;

export default {
  components: { Histogram, Terms },
  props: ["form"],
  template: `
    <div class="sf-options" ref="list" :role="several ? 'group' : 'radiogroup'" :aria-label="form.prompt">
      <p v-if="several && form.most > 1" class="sf-hint">Choose up to {{ form.most }}. The numbers show their order.</p>
      <div v-for="option in shown" :key="option.id" class="sf-option"
          :class="{ chosen: place(option), unavailable: option.unavailable, improvise: option.id === IMPROVISE }">
        <button :role="several ? 'checkbox' : 'radio'" :aria-checked="place(option) > 0" :data-choice="several ? null : ''"
            :disabled="!!option.unavailable" @click="choose(form, option.id)" @focus="follow($event, option)">
          <span class="sf-tick" :class="{ several }">{{ (several && place(option)) || "" }}</span>
          <span class="sf-option-text">
            <bdi class="sf-option-label">{{ option.label }}</bdi>
            <small v-if="option.unavailable || option.detail">{{ option.unavailable || option.detail }}</small>
            <small v-if="option.odds" class="sf-expected">{{ inBrief(option.odds) }}</small>
          </span>
          <b v-if="option.chance !== null" class="sf-odds" :style="{ '--odds': option.chance }">{{ percent(option.chance) }}</b>
        </button>
        <input v-if="place(option) && option.id === IMPROVISE" v-model="desk.ideas[keyOf(form)]" class="sf-field" dir="auto"
            maxlength="500" aria-label="Your idea" placeholder="Type it, or just say it aloud" @keydown.enter="send(form)">
        <Terms v-else-if="place(option)" :modifiers="option.modifiers" :against="option.against" />
        <Histogram v-if="place(option) && option.odds" :bars="option.odds.damage" />
      </div>
      <button v-if="shown.length < form.options.length" class="sf-more" @click="more = true">
        More ({{ form.options.length - shown.length }}) <q-icon name="expand_more" />
      </button>
    </div>`,
  setup(props) {
    const list = ref();
    const more = ref(false);
    const several = computed(() => props.form.kind === "several");
    const chosen = computed(() => [answerTo(props.form)].flat());
    const place = (option) => chosen.value.indexOf(option.id) + 1;
    const rare = (option) => option.rare && option.id !== props.form.suggested;
    const shown = computed(() => {
      const offered = suggestedFirst(props.form);
      const refused = props.form.options.filter((option) => option.unavailable);
      const usual = offered.filter((option) => !rare(option) || place(option));
      if (!more.value) return [...usual, ...refused.filter((option) => !option.rare).slice(0, FEW_UNAVAILABLE)];
      return [...offered.filter((option) => !rare(option)), ...offered.filter(rare), ...refused];
    });
    const reveal = () => list.value?.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
    watch(() => several.value || chosen.value[0], () => nextTick(reveal), { immediate: true });

    /** A radio button that is reached by keyboard is chosen, so that Enter confirms what is outlined. */
    function follow(event, option) {
      if (!several.value && event.target.matches(":focus-visible")) choose(props.form, option.id);
    }
    useKeys((key) => {
      const offered = shown.value.filter((option) => !option.unavailable);
      const step = several.value ? 0 : { ArrowDown: 1, ArrowUp: -1 }[key];
      const option = step ? offered.at((offered.findIndex(place) + step) % offered.length) : offered[key - 1];
      if (option) choose(props.form, option.id);
      return !!option;
    });
    return { IMPROVISE, desk, keyOf, send, list, more, several, place, shown, choose, follow, percent, inBrief };
  },
};
