// Dice that someone has rolled for the table, over the map for a few seconds.
import { defineComponent, shallowRef, watch } from "vue";
import { FREE_ROLL, entries } from "../entries.js";
import { battle } from "../store.js";
import RollCard from "./roll_card.js";

/** @import { Entry } from "../entries.js" */

const SHOWN_MS = 8000;

export default defineComponent({
  components: { RollCard },
  template: `<div v-if="entry" class="sf-free-roll" role="status"><RollCard :key="entry.first.serial" :entry="entry" :rolls="entry.rolls" /></div>`,
  setup() {
    const entry = shallowRef(/** @type {Entry | undefined} */ (undefined));
    let timer = 0;
    /** @param {typeof battle.log} log */
    const rolls = (log) => log.filter(({ rule }) => rule === FREE_ROLL).length;
    watch(
      () => /** @type {const} */ ([battle.log, battle.past]),
      ([log, past], [before, wasPast]) => {
        // Undo sends earlier rolls again, and looking back sends the whole log again. Neither is a new roll.
        if (past || wasPast || log[0] !== before[0] || rolls(log) <= rolls(before)) return;
        entry.value = entries.value.filter(({ first }) => first.rule === FREE_ROLL).at(-1);
        clearTimeout(timer);
        timer = window.setTimeout(() => (entry.value = undefined), SHOWN_MS);
      },
    );
    return { entry };
  },
});
