// What was whispered to this seat. It stays until it is put away, through a reload or a sleep.
import { computed, defineComponent, ref, watch } from "vue";
import { chime } from "../chime.js";
import { battle } from "../store.js";

const KEY = `starfray:whispers:${location.pathname}`;

export default defineComponent({
  template: `
    <div v-if="unread.length" class="sf-whispers" role="alert">
      <h2 class="sf-heading"><q-icon name="hearing" /> Only you hear this</h2>
      <p v-for="{ key, text } in unread" :key="key" dir="auto">{{ text.replace(address, "") }}</p>
      <button class="sf-icon" aria-label="Put the whisper away" @click="putAway"><q-icon name="close" /></button>
    </div>`,
  setup() {
    const read = ref(/** @type {string[]} */ (JSON.parse(localStorage.getItem(KEY) ?? "[]")));
    const heard = computed(() => {
      const lines = battle.seat.referee ? [] : battle.log.filter((line) => line.cue === "whisper");
      const said = lines.map(({ round, text }) => `${round} ${text}`);
      // The same words may be whispered twice in a round.
      return lines.map(({ text }, at) => ({ text, key: `${said.slice(0, at).filter((each) => each === said[at]).length} ${said[at]}` }));
    });
    const unread = computed(() => heard.value.filter(({ key }) => !read.value.includes(key)));
    // One that the referee has undone is new if it is whispered again.
    watch(heard, (now, before) => {
      const undone = before.filter(({ key }) => parseInt(key.split(" ")[1] ?? "") >= battle.round && !now.some((each) => each.key === key));
      if (undone.length) remember(read.value.filter((key) => !undone.some((each) => each.key === key)));
    });
    watch(
      () => unread.value.length,
      (now, before) => now > before && chime(),
    );
    /** @param {string[]} keys */
    function remember(keys) {
      read.value = keys;
      localStorage.setItem(KEY, JSON.stringify(keys));
    }
    const putAway = () => remember([...read.value, ...unread.value.map(({ key }) => key)]);
    return { unread, putAway, address: computed(() => `Whispered to ${battle.seat.name}: `) };
  },
});
