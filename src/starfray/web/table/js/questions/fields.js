// Questions that take a number or words.
import { useKeys } from "../keys.js";
import { answerTo, send, setDraft } from "./drafts.js";

export const Amount = {
  props: ["form"],
  template: `
    <div class="sf-amount">
      <div class="sf-stepper">
        <button aria-label="Less" data-choice @click="step(-1)"><q-icon name="remove" /></button>
        <input type="number" inputmode="numeric" :aria-label="form.prompt" :min="form.least" :max="form.most"
            :value="answerTo(form)" @input="typed" @keydown.enter="send(form)">
        <button aria-label="More" data-choice @click="step(1)"><q-icon name="add" /></button>
      </div>
      <label>
        {{ form.least }}
        <input type="range" :aria-label="form.prompt" :min="form.least" :max="form.most" :value="answerTo(form)"
            @input="typed" @keydown.enter="send(form)">
        {{ form.most }}
      </label>
    </div>`,
  setup(props) {
    const typed = ({ target }) => setDraft(props.form, target.value && Number(target.value));
    function step(by) {
      const { least, most } = props.form;
      setDraft(props.form, Math.max(least, Math.min(most, Number(answerTo(props.form)) + by)));
    }
    useKeys((key) => {
      const by = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[key];
      if (by) step(by);
      return !!by;
    });
    return { answerTo, send, step, typed };
  },
};

export const Say = {
  props: ["form"],
  template: `
    <textarea class="sf-field" rows="3" dir="auto" :aria-label="form.prompt" :value="answerTo(form)"
        placeholder="Say it in your own words" @input="setDraft(form, $event.target.value)"
        @keydown.enter.prevent="send(form)" />`,
  setup: () => ({ answerTo, send, setDraft }),
};
