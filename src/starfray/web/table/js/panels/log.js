// The story so far. Each line opens to its roll and its rule.
import { computed, onMounted, onUnmounted, ref, watch } from "vue";
import { tell } from "../link.js";
import { battle, showRule } from "../store.js";
import { Actions, Mark, Terms } from "./parts.js";

const FIRST_PAGE = 40;
const PAGE = 240;
const MOST_FACES = 24;

const triples = (terms) => terms.map(({ name, value, rule }) => [name, value, rule]);

const Line = {
  components: { Actions, Mark, Terms },
  props: ["line", "side", "opensRound"],
  data: () => ({ open: false }),
  template: `
    <li v-if="opensRound" class="sf-heading sf-round">{{ line.round ? "Round " + line.round : "Opening" }}</li>
    <li ref="item" class="sf-line" :class="[line.cue, { open }]">
      <button :aria-expanded="open" @click="open = !open">
        <Mark v-if="side" :side="side" /><i v-else class="sf-mark" />
        <span>{{ line.text }}</span>
        <small v-if="roll?.typed" class="sf-muted">typed</small>
        <b v-if="roll" class="sf-total" :class="{ 'sf-good': roll.succeeded, 'sf-bad': roll.succeeded === false }">{{ roll.total }}</b>
      </button>
      <div v-if="open" class="sf-working">
        <template v-if="roll">
          <p class="sf-faces">
            {{ roll.dice }}
            <b v-for="(face, index) in roll.faces.slice(0, MOST_FACES)" :key="index">{{ face }}</b>
          </p>
          <Terms :modifiers="triples(roll.modifiers)" :against="triples(roll.against)" />
          <p class="sf-hint">{{ roll.arithmetic }}</p>
          <Actions v-if="roll.key" on="roll" :subject="roll.key" />
        </template>
        <button class="sf-link" @click="showRule(line.rule)"><q-icon name="menu_book" /> {{ ruleTitle }}</button>
      </div>
    </li>`,
  computed: {
    roll: ({ line }) => line.roll,
    ruleTitle: ({ line }) => battle.rulebook.rules.find((rule) => rule.id === line.rule)?.title ?? "The rule",
  },
  watch: {
    open() {
      this.$nextTick(() => this.$refs.item.scrollIntoView({ block: "nearest" }));
    },
  },
  setup: () => ({ MOST_FACES, showRule, triples }),
};

export default {
  components: { Line },
  template: `
    <div class="sf-scroll sf-log" ref="scroller" @scroll.passive="scrolled">
      <button v-if="battle.log.length > count || (battle.partialLog && !battle.past)" class="sf-more" @click="earlier">Show earlier</button>
      <ol role="log">
        <Line v-for="(line, index) in lines" :key="line.serial" :line="line" :side="battle.ships.get(line.ship)?.side"
            :opens-round="line.round !== lines[index - 1]?.round" />
      </ol>
    </div>`,
  setup() {
    const scroller = ref();
    const count = ref(FIRST_PAGE);
    const lines = computed(() => battle.log.slice(-count.value));
    let following = true;
    let lastTop = 0;
    let settling = false;
    function scrolled() {
      const { scrollTop, scrollHeight, clientHeight } = scroller.value;
      // Only the reader lets go of the end. The browser scrolls too, when the panel resizes or old lines are dropped.
      const back = scrollTop < lastTop && !settling;
      following = scrollHeight - scrollTop - clientHeight < 40 || (following && !back);
      lastTop = scrollTop;
    }
    const follow = () => following && scroller.value?.scrollTo(0, 1e9);
    const resized = new ResizeObserver(follow);
    onMounted(() => resized.observe(scroller.value));
    onUnmounted(() => resized.disconnect());
    watch(
      () => battle.log,
      (log, before) => {
        // No line is dropped from under someone who is reading back.
        if (!following && log[0] === before[0]) count.value += Math.max(0, log.length - before.length);
        settling = true;
        requestAnimationFrame(() => {
          settling = false;
          follow();
        });
      },
    );
    function earlier() {
      following = false;
      count.value += PAGE;
      if (battle.partialLog && count.value > battle.log.length) tell("whole-log");
    }
    return { battle, scroller, count, lines, scrolled, earlier };
  },
};
