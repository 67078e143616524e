// The story so far. Each entry opens to its rolls and rules.
import { computed, onMounted, onUnmounted, ref, watch } from "vue";
import { entries } from "../entries.js";
import { tell } from "../link.js";
import { battle } from "../store.js";
import LogEntry from "./log_entry.js";

const FIRST_PAGE = 40;
const PAGE = 240;

export default {
  components: { LogEntry },
  template: `
    <div class="sf-scroll sf-log" ref="scroller" @scroll.passive="scrolled">
      <button v-if="entries.length > count || (battle.partialLog && !battle.past)" class="sf-more" @click="earlier">Show earlier</button>
      <ol role="log" ref="list">
        <LogEntry v-for="(entry, index) in shown" :key="entry.first.serial" :entry="entry" :side="battle.ships.get(entry.first.ship)?.side"
            :opens-round="entry.first.round !== shown[index - 1]?.first.round" />
      </ol>
      <button v-if="!following" class="sf-button sf-newest" @click="following = true; follow()"><q-icon name="south" /> Newest</button>
    </div>`,
  setup() {
    const scroller = ref();
    const count = ref(FIRST_PAGE);
    const shown = computed(() => entries.value.slice(-count.value));
    const list = ref();
    const following = ref(true);
    let lastSize = "";
    let lastTop = 0;
    let settling = false;
    const size = () => `${scroller.value.scrollHeight} ${scroller.value.clientHeight}`;
    function scrolled() {
      const { scrollTop, scrollHeight, clientHeight } = scroller.value;
      // Only the reader lets go of the end. The browser scrolls too, when the panel resizes or old lines are dropped.
      const back = scrollTop < lastTop && !settling && size() === lastSize;
      following.value = scrollHeight - scrollTop - clientHeight < 40 || (following.value && !back);
      [lastTop, lastSize] = [scrollTop, size()];
    }
    const follow = () => following.value && scroller.value?.scrollTo(0, 1e9);
    const resized = new ResizeObserver((changes) => {
      lastSize = size();
      // The list also grows when an entry is opened, which has to stay in sight.
      if (changes.some(({ target }) => target === scroller.value)) follow();
    });
    onMounted(() => [scroller, list].forEach((each) => resized.observe(each.value)));
    onUnmounted(() => resized.disconnect());
    watch(
      entries,
      (log, before) => {
        // No line is dropped from under someone who is reading back.
        if (!following.value && log[0]?.first === before[0]?.first) count.value += Math.max(0, log.length - before.length);
        settling = true;
        requestAnimationFrame(() => {
          settling = false;
          follow();
        });
      },
    );
    function earlier() {
      following.value = false;
      count.value += PAGE;
      if (battle.partialLog && count.value > entries.value.length) tell("whole-log");
    }
    return { battle, scroller, list, following, follow, count, entries, shown, scrolled, earlier };
  },
};
