// Undo, redo, pause and skip, for whoever runs the table.
import { play, tell } from "../link.js";
import { battle } from "../store.js";

const Press = {
  props: ["icon", "label", "detail"],
  template: `<button class="sf-icon" :aria-label="label" :title="detail ? label + ' ' + detail : label"><q-icon :name="icon" /></button>`,
};

export default {
  components: { Press },
  // Undo says what it meant to undo, so taps that were queued while the page was offline undo nothing else.
  template: `
    <span class="sf-transport">
      <Press icon="undo" label="Undo" data-repeats :detail="now.undo" :disabled="now.undo === null" @click="play('undo', { depth: now.depth })" />
      <Press icon="redo" label="Redo" data-repeats :detail="now.redo" :disabled="now.redo === null" class="wide" @click="play('redo')" />
      <Press v-if="now.paused" icon="play_arrow" label="Play on" class="lit" @click="play('pause', { paused: false })" />
      <Press v-else icon="pause" label="Pause the computer" @click="play('pause', { paused: true })" />
      <Press icon="fast_forward" label="Skip ahead" :disabled="!now.busy" class="wide" @click="tell('skip-ahead')" />
    </span>`,
  computed: { now: () => battle.transport },
  methods: { play, tell },
};
