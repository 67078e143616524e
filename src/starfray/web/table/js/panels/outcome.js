// The banner at the end of a battle.
import { battle, livery } from "../store.js";
import { Mark } from "./parts.js";

export default {
  components: { Mark },
  template: `
    <div class="sf-outcome" role="status" :style="{ '--side': winner ? livery(winner).colour : 'var(--muted)' }">
      <h2><Mark v-if="winner" :side="winner" /> <bdi>{{ headline }}</bdi></h2>
      <p>{{ battle.outcome.text }}</p>
    </div>`,
  computed: {
    winner: () => battle.outcome.winner,
    headline({ winner }) {
      const { escaped } = battle.outcome;
      const ours = battle.seat.referee ? null : battle.side;
      if (escaped.includes(ours) && ours !== winner) return "You got away";
      if (!winner) return escaped.length ? `${escaped.join(" and ")} got away` : "No victor";
      if (!ours) return winner;
      return battle.side === winner ? "Victory" : "Defeat";
    },
  },
  setup: () => ({ battle, livery }),
};
