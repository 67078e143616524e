// A whole form. It keeps what is being typed, and the server says what is wrong with it.
import { markRaw } from "vue";
import { Group } from "./nests.js";
import Settings from "./settings.js";
import { faultAt } from "./values.js";

const PAUSE_MS = 300;

export default {
  components: { Group, Settings },
  props: ["schema", "value", "revision", "faults", "names", "characters", "keeps"],
  emits: ["edited", "keep"],
  provide() {
    return { form: this };
  },
  data() {
    return { field: markRaw(JSON.parse(this.schema)), data: JSON.parse(this.value), waiting: 0 };
  },
  template: `
    <div class="sw-form" @focusout="send" @change="send" @click="send">
      <p v-if="fault" class="sw-fault sw-whole" role="alert">{{ fault }}</p>
      <component :is="field.fields[0]?.origin ? 'Settings' : 'Group'" :field="field" :value="data" :usual="field.default" :path="[]" @set="set" />
    </div>`,
  computed: {
    fault() {
      return faultAt(this.faults, []);
    },
  },
  watch: {
    revision() {
      this.data = JSON.parse(this.value);
    },
  },
  methods: {
    set(data) {
      clearTimeout(this.waiting);
      [this.data, this.waiting] = [data, setTimeout(this.send, PAUSE_MS)];
    },
    send() {
      if (!this.waiting) return;
      clearTimeout(this.waiting);
      this.waiting = 0;
      this.$emit("edited", JSON.stringify(this.data));
    },
    keep(character) {
      this.$emit("keep", JSON.stringify(character));
    },
    showFault() {
      this.$nextTick(() => this.$el.querySelector(".sw-fault, .sw-faulty")?.scrollIntoView({ block: "center" }));
    },
  },
};
