// Dice for anything outside the battle's rules.
import { computed } from "vue";
import { FREE_ROLL } from "../entries.js";
import { tell } from "../link.js";
import { battle, desk, isOnlooker, passing } from "../store.js";

const COMMON = ["d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6"];
const MOST_FACES = 40;
const MOST_LISTED = 20;

const secret = computed(() => desk.privately || isOnlooker());
const rolls = computed(() => {
  if (secret.value) return desk.rolls;
  const lines = battle.log.filter((line) => line.rule === FREE_ROLL).slice(-MOST_LISTED);
  return lines.reverse().map(({ roll, text }) => ({ faces: roll.faces, total: roll.total, dice: text }));
});
function roll(dice) {
  passing.diceError = "";
  tell("roll", { dice, privately: secret.value });
}

export default {
  template: `
    <div class="sf-scroll sf-roller">
      <form @submit.prevent="roll(desk.dice || 'd20')">
        <input class="sf-field" v-model="desk.dice" placeholder="2d6+3, 6d10x2, d%" aria-label="Dice to roll" autocapitalize="off" spellcheck="false">
        <button class="sf-button">Roll</button>
      </form>
      <p v-if="passing.diceError" class="sf-bad" role="alert">{{ passing.diceError }}</p>
      <div class="sf-keys" style="--columns: 4" data-repeats><button v-for="dice in COMMON" :key="dice" @click="roll(dice)">{{ dice }}</button></div>
      <label v-if="!isOnlooker()" class="sf-private"><input type="checkbox" v-model="desk.privately"> Roll in private</label>
      <ol aria-live="polite">
        <li v-for="(each, index) in rolls" :key="index">
          <p class="sf-faces">{{ each.dice }} <b v-for="(face, place) in each.faces.slice(0, MOST_FACES)" :key="place">{{ face }}</b> {{ each.comment }}</p>
          <strong>{{ each.total }}</strong>
        </li>
      </ol>
      <p class="sf-hint">{{ secret ? "Only you see" : "The whole table sees" }} these rolls, and they change nothing in the battle.</p>
    </div>`,
  setup: () => ({ COMMON, MOST_FACES, desk, passing, secret, rolls, roll, isOnlooker }),
};
