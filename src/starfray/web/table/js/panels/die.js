// A die in its own shape, which tumbles in when it is first drawn.
import { defineComponent } from "vue";

/** @import { LoggedRoll } from "#types/table" */

const MOST_DRAWN = 3;
const SQUARE = ["M16 8h68l8 8v68l-8 8H16l-8-8V16z", ""];
const KITE = ["M50 2 97 44v16L50 98 3 60V44z", "M50 2 20 66l30 16 30-16zM3 60l17 6M97 60l-17 6M50 82v16"];
/** By its number of sides: the outline, and the edges within. @type {Record<number, string[] | undefined>} */
const SHAPES = {
  4: ["M50 0 100 86H0z", ""],
  8: ["M50 2 92 26v48L50 98 8 74V26z", "M50 2 92 74H8z"],
  10: KITE,
  12: ["M50 2 78 11 96 35v30L78 89 50 98 22 89 4 65V35L22 11z", "M50 15 84 40 71 79H29L16 40z"],
  20: ["M50 1 93 25v50L50 99 7 75V25z", "M50 15 84 73H16zM50 1v14M7 25l43-10 43 10-9 48 9 2M7 25l9 48-9 2M16 73l34 26 34-26"],
  100: KITE,
};

/**
 * The dice to draw for a roll: each one if they are few, and otherwise one that shows the total.
 * @param {LoggedRoll} roll
 */
export function diceOf({ dice, faces, total }) {
  const kinds = [...dice.matchAll(/d(\d+|%)/g)].map(([, sides]) => (sides === "%" ? 100 : Number(sides)));
  const few = kinds.length === 1 && faces.length > 0 && faces.length <= MOST_DRAWN;
  return few ? faces.map((face) => ({ face, sides: kinds[0] })) : [{ face: total, sides: 0 }];
}

export default defineComponent({
  props: { sides: { type: Number, required: true }, face: { type: [Number, String], required: true } },
  template: `
    <svg class="sf-die" viewBox="0 0 100 100" role="img" :aria-label="face">
      <path :d="shape(sides)[0]" /><path class="edges" :d="shape(sides)[1]" />
      <text x="50" :y="sides === 4 ? 60 : 53" :font-size="Math.min(sides ? 38 : 56, (sides ? 96 : 124) / String(face).length)">{{ face }}</text>
    </svg>`,
  setup: () => ({ shape: (/** @type {number} */ sides) => SHAPES[sides] ?? SQUARE }),
});
