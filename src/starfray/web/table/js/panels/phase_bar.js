// Where the battle is, and who it waits for.
import { computed } from "vue";
import { battle, passing } from "../store.js";
import Transport from "./transport.js";

const MOST_NAMED = 3;

export default {
  components: { Transport },
  template: `
    <header class="sf-bar">
      <span class="sf-pulse" :class="{ dead: !passing.linked }" role="img" :aria-label="passing.linked ? 'Connected' : 'Not connected'" />
      <h1><bdi>{{ battle.title }}</bdi></h1>
      <p class="sf-phase"><b v-if="battle.round">Round {{ battle.round }}</b><span>{{ battle.outcome ? "Over" : battle.phase }}</span></p>
      <p class="sf-awaited" aria-label="Awaited">
        <span v-if="battle.paused && !battle.outcome" class="sf-chip"><q-icon name="pause" />Paused</span>
        <span v-else-if="battle.busy" class="sf-chip"><q-icon name="smart_toy" />Computer</span>
        <span v-for="{ who, seat } in awaited.slice(0, MOST_NAMED)" :key="who" class="sf-chip" :class="{ own: seat === battle.seat.id }">
          <q-icon name="hourglass_top" /><bdi>{{ who }}</bdi>
        </span>
        <span v-if="awaited.length > MOST_NAMED" class="sf-chip">+{{ awaited.length - MOST_NAMED }}</span>
      </p>
      <div v-if="battle.transport" class="sf-tools"><Transport /><slot /></div>
    </header>`,
  setup() {
    const awaited = computed(() => {
      const people = battle.awaited.filter((each) => each.seat !== null);
      return [...new Map(people.map((each) => [each.who, each])).values()];
    });
    return { MOST_NAMED, battle, passing, awaited };
  },
};
