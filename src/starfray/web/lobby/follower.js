// Takes this device on to the next battle, and remembers its seats for when it scans an invitation again.
import { defineComponent, onMounted, watch } from "vue";

const SEATS = "starfray:seats";
const MOST_REMEMBERED = 8;
/** It is set while this link is the table's latest, so a device follows once, even after a sleep or a restart. */
const WAITING = `starfray:waiting:${location.pathname}`;

/** @returns {string[]} */
const remembered = () => JSON.parse(localStorage.getItem(SEATS) ?? "[]");

export default defineComponent({
  props: { onward: String, title: String, seat: String, seeking: Boolean },
  emits: ["seats"],
  template: `
    <div v-if="onward" class="sf-panel sp-onward" role="status">
      <span>The table has moved on to <bdi>{{ title }}</bdi>.</span> <a :href="onward">Go there</a>
    </div>`,
  setup(props, { emit }) {
    if (props.seat) {
      const others = remembered().filter((each) => each !== props.seat);
      localStorage.setItem(SEATS, JSON.stringify([props.seat, ...others].slice(0, MOST_REMEMBERED)));
    }
    /** @param {boolean} due */
    function follow(due) {
      if (!props.onward) return localStorage.setItem(WAITING, "yes");
      localStorage.removeItem(WAITING);
      if (due) location.assign(props.onward);
    }
    follow(!!localStorage.getItem(WAITING));
    watch(
      () => props.onward,
      () => follow(true),
    );
    // The referee's browser opens invitations for other people.
    onMounted(() => props.seeking && !localStorage.getItem("starfray:referee") && emit("seats", remembered()));
  },
});
