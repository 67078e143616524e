// The banner at the end of a battle.
import { battle, livery } from "../store.js";
import { Mark } from "./parts.js";

export default {
  components: { Mark },
  template: `
    <div class="sf-outcome" role="status" :style="{ '--side': winner ? livery(winner).colour : 'var(--muted)' }">
      <h2><Mark v-if="winner" :side="winner" /> {{ headline }}</h2>
      <p>{{ battle.outcome.text }}</p>
    </div>`,
  computed: {
    winner: () => battle.outcome.winner,
    headline({ winner }) {
      if (!winner) return "No victor";
      return battle.side && !battle.seat.referee && battle.side !== winner ? "Defeat" : "Victory";
    },
  },
  setup: () => ({ battle, livery }),
};
