// The gaps in a sentence: one word or number, or several words.
import { defineComponent } from "vue";
import { faultsIn, folded } from "./values.js";

/** @import { Field, FormProps } from "#types/forms" */
/** @import { PropType } from "vue" */

/** @typedef {Omit<FormProps, "schema" | "value"> & { known: Record<string, string[]> }} Form */
/** @typedef {(string | number)[]} Path */

const A_NUMBER = "(a number)";

/** What every part of a sentence takes. */
export const GAP = {
  field: { type: /** @type {PropType<Field>} */ (Object), required: /** @type {const} */ (true) },
  path: { type: /** @type {PropType<Path>} */ (Array), required: /** @type {const} */ (true) },
  form: { type: /** @type {PropType<Form>} */ (Object), required: /** @type {const} */ (true) },
};

/**
 * Each value that may be chosen, with its label. Null if it has to be typed.
 * @param {Field} field
 * @param {Form} form
 * @returns {[string, string][] | null}
 */
function optionsOf(field, form) {
  const choices = Object.entries(field.choices ?? (field.kind === "flag" ? { false: "no", true: "yes" } : {}));
  const names = (form.known[field.names ?? ""] ?? []).filter((name) => !choices.some(([each]) => each === name));
  if (!choices.length && !names.length && field.kind !== "choice") return null;
  return [...choices, ...names.map((name) => /** @type {[string, string]} */ ([name, name]))];
}

export const Gap = defineComponent({
  props: { ...GAP, value: { type: [String, Number, Boolean], default: undefined } },
  emits: ["set"],
  computed: {
    shown() {
      const value = this.value ?? this.field.default ?? "";
      return typeof value === "number" && value > 0 && this.field.kind === "number" && (this.field.least ?? 0) < 0 ? `+${value}` : String(value);
    },
    /** A choice that has bounds may be a number instead. */
    numeric() {
      return this.field.kind === "choice" && (this.field.least ?? 0) < 0;
    },
    /** @returns {[string, string][] | null} */
    options() {
      const options = optionsOf(this.field, this.form);
      if (!options || (this.numeric && /^[-+\d]/.test(this.shown))) return null;
      const stray = this.shown && !options.some(([each]) => folded(each) === folded(this.shown));
      if (stray) options.push([this.shown, this.shown]);
      if (this.numeric) options.push([A_NUMBER, "a number…"]);
      return options;
    },
    shared() {
      const faulty = faultsIn(this.form.faults, this.path).length > 0;
      return { "aria-label": this.field.label, "aria-invalid": faulty, title: this.field.help };
    },
  },
  methods: {
    folded,
    /** @param {string} text */
    set(text) {
      if (this.field.kind === "flag") return this.$emit("set", text === "true" || undefined);
      if (text === A_NUMBER) return this.$emit("set", 10);
      const number = (this.field.kind === "number" || this.numeric) && /^(0|[-+]?[1-9]\d{0,9})$/.test(text);
      this.$emit("set", number ? Number(text) : text);
    },
  },
  template: `
    <select v-if="options" v-bind="shared" class="sw-gap" :class="{ 'sw-usual': !shown && !field.blank }" @change="set($event.target.value)">
      <option v-if="field.blank || !shown" value="" :selected="!shown">{{ field.blank ?? "choose…" }}</option>
      <option v-for="[each, words] in options" :key="each" :value="each" :selected="folded(each) === folded(shown)">{{ words }}</option>
    </select>
    <textarea v-else-if="field.kind === 'prose'" v-bind="shared" class="sw-gap" rows="1" :placeholder="field.blank" :value="shown" @input="set($event.target.value)" />
    <input v-else v-bind="shared" class="sw-gap" :class="'sw-gap-' + (field.key === 'name' ? 'name' : field.kind)" autocomplete="off"
        :placeholder="field.blank ?? field.default ?? (field.kind === 'text' ? 'its name' : '')" :value="value === undefined ? '' : shown" @input="set($event.target.value)">`,
});

export const Several = defineComponent({
  props: { ...GAP, value: { type: /** @type {PropType<string[]>} */ (Array), default: () => [] } },
  emits: ["set"],
  computed: {
    options() {
      return (this.field.item && optionsOf(this.field.item, this.form)) ?? [];
    },
    others() {
      return this.options.filter(([each]) => !this.value.some((word) => folded(word) === folded(each)));
    },
  },
  methods: {
    /** @param {string} word */
    labelOf(word) {
      return this.options.find(([each]) => folded(each) === folded(word))?.[1] ?? word;
    },
    /** @param {HTMLSelectElement} menu */
    add(menu) {
      if (menu.value) this.$emit("set", [...this.value, menu.value]);
      menu.value = "";
    },
  },
  template: `
    <button v-for="word in value" :key="word" type="button" class="sw-gap sw-chosen" :aria-label="'Remove ' + labelOf(word)"
        @click="$emit('set', value.filter((each) => each !== word))">{{ labelOf(word) }} <q-icon name="close" /></button>
    <select v-if="others.length" :class="value.length ? 'sw-offer' : 'sw-gap'" :aria-label="field.label" :title="field.help" @change="add($event.target)">
      <option value="">{{ value.length ? "+ another" : field.blank ?? "choose…" }}</option>
      <option v-for="[each, words] in others" :key="each" :value="each">{{ words }}</option>
    </select>`,
});
