// One value: text, a number, dice, a choice, yes or no, or a few numbers side by side.
import { PART, faultAt, folded, worded } from "./values.js";

let controls = 0;
const WIDEST_SHOWN_RANGE = 200;

export default {
  ...PART,
  props: [...PART.props, "bare"],
  data: () => ({ id: `sw-control-${++controls}` }),
  template: `
    <div class="sw-control" :class="['sw-' + field.kind, { 'sw-faulty': fault, 'sw-ticked': ticked, 'sw-naming': options && field.names }]">
      <label v-if="!bare" :for="id" class="sw-label">{{ name }}<span v-if="needed" class="sw-needed" aria-hidden="true"></span></label>
      <input v-if="ticked" type="checkbox" v-bind="shared" :checked="value ?? usual" @change="tick($event.target.checked)">
      <select v-else-if="options" v-bind="shared" :class="{ 'sw-usual': chosen === '' }" @change="choose($event.target.value)">
        <option v-if="!needed || chosen === ''" value="" :selected="chosen === ''">{{ blank }}</option>
        <option v-for="[each, words] in options" :key="each" :value="each" :selected="each === chosen">{{ words }}</option>
      </select>
      <textarea v-else-if="field.kind === 'prose'" v-bind="shared" rows="2" :value="value" @input="type($event.target.value)" />
      <div v-else-if="field.kind === 'parts'" class="sw-row">
        <input v-for="(part, index) in field.fields" v-bind="shared" :id="index ? null : id" :aria-label="part.label" autocomplete="off"
            :placeholder="usual?.[index] ?? (part.label.length < 2 ? part.label : '')" :value="value?.[index]" @input="typePart(index, $event.target.value)">
      </div>
      <input v-else v-bind="shared" autocomplete="off" :inputmode="field.kind === 'number' && field.least >= 0 ? 'numeric' : null"
          :placeholder="placeholder" :value="value" @input="type($event.target.value)">
      <small v-if="fault" :id="id + '-note'" class="sw-fault" role="alert">{{ fault }}</small>
      <small v-else-if="!bare && note" :id="id + '-note'">{{ note }}</small>
    </div>`,
  computed: {
    name() {
      return this.label ?? this.field.label;
    },
    needed() {
      return this.field.required && this.usual === undefined;
    },
    ticked() {
      return this.field.kind === "flag" && typeof this.usual === "boolean";
    },
    fault() {
      return faultAt(this.form.faults, this.path);
    },
    range() {
      const { kind, least, most } = this.field;
      return kind === "number" && most - least < WIDEST_SHOWN_RANGE ? `${least} to ${most}` : "";
    },
    note() {
      const said = this.field.help?.startsWith(`From ${this.field.least},`);
      return [this.field.help, this.range && !said && `From ${this.range}.`].filter(Boolean).join(" ");
    },
    placeholder() {
      if (this.needed) return this.field.kind === "dice" ? "such as 2d6+1" : "";
      return worded(this.field, this.usual) || (this.field.kind === "text" ? "" : "As usual");
    },
    blank() {
      if (this.needed) return "Choose…";
      return this.usual === undefined ? "As usual" : worded(this.field, this.usual);
    },
    shared() {
      const about = { "aria-invalid": !!this.fault, "aria-describedby": `${this.id}-note`, "aria-required": this.needed };
      return { id: this.id, "aria-label": this.name, ...about };
    },
    options() {
      const { kind, choices, names } = this.field;
      const other = ([each]) => this.usual === undefined || each !== String(this.usual) || each === String(this.value);
      if (kind === "flag") return [["true", "Yes"], ["false", "No"]];
      if (kind === "choice") return Object.entries(choices).filter(other);
      if (!this.form.known[names]) return null;
      const known = this.form.known[names];
      const stray = this.value && !known.some((each) => folded(each) === folded(this.value)) ? [this.value] : [];
      return [...known, ...stray].map((each) => [each, each]).filter(other);
    },
    chosen() {
      return this.options.find(([each]) => folded(each) === folded(this.value ?? ""))?.[0] ?? "";
    },
  },
  methods: {
    read(text, kind) {
      if (text === "") return undefined;
      // Only what would be shown again as it was typed becomes a number. The server reads the rest.
      return kind === "number" && /^(0|-?[1-9]\d{0,9})$/.test(text) ? Number(text) : text;
    },
    type(text) {
      this.$emit("set", this.read(text, this.field.kind));
    },
    typePart(index, text) {
      const parts = this.field.fields.map((part, each) => (each === index ? this.read(text, part.kind) : this.value?.[each]) ?? "");
      this.$emit("set", parts.every((part) => part === "") ? undefined : parts);
    },
    tick(checked) {
      this.$emit("set", checked === this.usual ? undefined : checked);
    },
    choose(value) {
      this.$emit("set", value === "" ? undefined : this.field.kind === "flag" ? value === "true" : value);
    },
  },
};
