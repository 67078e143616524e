// What a shot is likely to do, beyond hitting.
import { percent } from "../store.js";

const mean = (damage) => (damage ? `${damage.toFixed(damage < 10 ? 1 : 0)} damage on average` : "no hull damage");

export const inBrief = ({ hull_damage, knockout }) =>
  `${mean(hull_damage)}${knockout ? `, ${percent(knockout)} to knock out` : ""}`;

/** `bars` are the chances of hull damage up to each amount, as `feed.py` groups them. */
export const Histogram = {
  props: ["bars"],
  template: `
    <p v-if="bars.length > 1" class="sf-histogram" role="img" :aria-label="'Hull damage of up to ' + bars.at(-1)[0]">
      <small>Hull damage 1</small>
      <span><i v-for="[most, chance] in bars" :key="most" :style="{ height: (100 * chance) / tallest + '%' }" :title="'About ' + most + ': ' + percent(chance)" /></span>
      <small>{{ bars.at(-1)[0] }}</small>
    </p>`,
  computed: {
    tallest: ({ bars }) => Math.max(...bars.map(([, chance]) => chance)),
  },
  methods: { percent },
};
