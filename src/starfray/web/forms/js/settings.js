// A rule set's settings: each with its origin, and whether it has been changed.
import { ORIGINS } from "starfray-table/panels/rules.js";
import { Part } from "./nests.js";
import { PART, faultsIn, isSimple, own, same, withKey } from "./values.js";

/** Whether a value that is laid over the usual one makes any difference. */
function differs(value, usual) {
  if (value === undefined) return false;
  if (typeof value !== "object") return String(value) !== String(usual);
  if (Array.isArray(value) || !usual) return !same(value, usual);
  return Object.keys(value).some((key) => differs(own(value, key), own(usual, key)));
}

export default {
  ...PART,
  components: { Part },
  data: () => ({ search: "", only: "all", kept: [], open: [], ORIGINS }),
  template: `
    <div class="sw-settings">
      <div class="sw-sieve">
        <input v-model="search" type="search" aria-label="Find a rule" placeholder="Find a rule">
        <button v-for="(words, each) in { all: 'All', tables: 'Tables', changed: 'Changed (' + changed.length + ')' }" type="button"
            class="sw-add" :aria-pressed="only === each" @click="[only, kept] = [each, changed]">{{ words }}</button>
      </div>
      <section v-for="each in shown" :key="each.key" class="sw-setting" :class="{ 'sw-changed': changed.includes(each) }" :aria-label="each.label + ' setting'">
        <div class="sw-about">
          <b>{{ each.label }}</b>
          <span class="sw-origin" :class="each.origin" :title="ORIGINS[each.origin]">{{ each.origin }}</span>
          <template v-if="changed.includes(each)">
            <span class="sw-origin changed">changed</span>
            <button type="button" class="sw-link" :aria-label="'Reset ' + each.label" @click="put(each)">Reset</button>
          </template>
          <small><i v-if="each.rule && each.rule !== each.label">{{ each.rule }}: </i>{{ each.help }}</small>
        </div>
        <button v-if="!isSimple(each)" type="button" class="sw-add" :aria-expanded="isOpen(each)" :aria-label="'Edit ' + each.label" @click="toggle(each)">
          {{ each.kind === "table" ? "Table" : "Values" }} <q-icon :name="isOpen(each) ? 'expand_less' : 'expand_more'" />
        </button>
        <Part v-if="isSimple(each) || isOpen(each)" :bare="true" :field="each" :value="own(value, each.key)" :usual="own(usual, each.key)" :path="[...path, each.key]" @set="put(each, $event)" />
      </section>
      <p v-if="!shown.length" class="sf-muted">{{ only === "changed" && !search ? "Nothing is changed." : "No rule matches." }}</p>
      <footer><p v-for="(meaning, origin) in ORIGINS"><span class="sw-origin" :class="origin">{{ origin }}</span> {{ meaning }}</p></footer>
    </div>`,
  computed: {
    changed() {
      return this.field.fields.filter((each) => differs(own(this.value, each.key), own(this.usual, each.key)));
    },
    shown() {
      const wanted = { all: () => true, tables: (each) => !isSimple(each), changed: (each) => [...this.kept, ...this.changed].includes(each) };
      const found = (each) => [each.label, each.rule, each.help].join(" ").toLowerCase().includes(this.search.trim().toLowerCase());
      return this.field.fields.filter((each) => this.faulty(each) || (wanted[this.only](each) && found(each)));
    },
  },
  methods: {
    isSimple, own,
    faulty(field) {
      return faultsIn(this.form.faults, [...this.path, field.key]).length > 0;
    },
    isOpen(field) {
      return this.open.includes(field.key) || this.faulty(field);
    },
    toggle({ key }) {
      this.open = this.open.includes(key) ? this.open.filter((each) => each !== key) : [...this.open, key];
    },
    put(field, value) {
      this.$emit("set", withKey(this.value, field.key, value));
    },
  },
};
