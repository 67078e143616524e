// Dice for anything outside the battle's rules.
import { tell } from "../link.js";
import { desk, passing } from "../store.js";

const COMMON = ["d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6"];
const MOST_FACES = 40;

export default {
  template: `
    <div class="sf-scroll sf-roller">
      <form @submit.prevent="roll(desk.dice || 'd20')">
        <input class="sf-field" v-model="desk.dice" placeholder="2d6+3, 6d10x2, d%" aria-label="Dice to roll" autocapitalize="off" spellcheck="false">
        <button class="sf-button">Roll</button>
      </form>
      <p v-if="passing.diceError" class="sf-bad" role="alert">{{ passing.diceError }}</p>
      <div class="sf-keys" style="--columns: 4" data-repeats><button v-for="dice in COMMON" :key="dice" @click="roll(dice)">{{ dice }}</button></div>
      <ol aria-live="polite">
        <li v-for="(each, index) in desk.rolls" :key="index">
          <p class="sf-faces">{{ each.dice }} <b v-for="(face, place) in each.faces.slice(0, MOST_FACES)" :key="place">{{ face }}</b> {{ each.comment }}</p>
          <strong>{{ each.total }}</strong>
        </li>
      </ol>
      <p class="sf-hint">Only you see these rolls, and they change nothing in the battle.</p>
    </div>`,
  setup: () => ({ COMMON, MOST_FACES, desk, passing, roll: (dice) => tell("roll", { dice }) }),
};
