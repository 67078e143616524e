// The rule reference, with this battle's settings under the rules that they belong to.
import { computed, nextTick, ref, watch } from "vue";
import { battle, desk } from "../store.js";

export const ORIGINS = {
  source: "In the game's own text",
  author: "From the same game, published elsewhere",
  parent: "From a game that this one derives from",
  house: "Starfray's own default",
};

const words = (key) => key.replace(/[_-]/g, " ");

function inWords(value, nested = false) {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (value === null || typeof value !== "object") return String(value ?? "none");
  const parts = Array.isArray(value)
    ? value.map((each) => inWords(each, true))
    : Object.entries(value).flatMap(([key, each]) => (each === null ? [] : `${words(key)} ${inWords(each, true)}`));
  return nested ? `(${parts.join(", ")})` : parts.join(", ") || "none";
}

export default {
  template: `
    <div class="sf-search">
      <input class="sf-field" type="search" v-model="desk.search" placeholder="Search the rules" aria-label="Search the rules">
    </div>
    <div class="sf-scroll sf-rules" ref="list">
      <article v-if="!desk.search" class="sf-house-rules">
        <h3>House rules in play</h3>
        <p v-if="!changed.length && !homebrew.length">None: every setting has its usual value.</p>
        <div v-for="setting in changed" :key="setting.key" class="sf-setting">
          <span>{{ words(setting.key) }}: <b>{{ inWords(setting.value) }}</b></span>
          <small>{{ setting.summary }}</small>
        </div>
      </article>
      <article v-for="each in homebrew" :key="each.kind + ' ' + each.name">
        <h3><bdi>{{ each.name }}</bdi> <span class="sf-origin changed">{{ each.kind }}{{ each.everyone ? ", for every ship" : "" }}</span></h3>
        <p>{{ each.description }} {{ each.summary }}</p>
      </article>
      <article v-for="rule in found" :key="rule.id" :class="{ cited: rule.id === desk.rule }">
        <h3>{{ rule.title }} <span class="sf-origin" :class="rule.origin" :title="ORIGINS[rule.origin]">{{ rule.origin }}</span></h3>
        <p>{{ rule.summary }}</p>
        <div v-for="setting in rule.settings" :key="setting.key" class="sf-setting">
          <span>{{ words(setting.key) }}: <b>{{ inWords(setting.value) }}</b></span>
          <span v-if="setting.changed" class="sf-origin changed">changed for this battle</span>
          <span v-else class="sf-origin" :class="setting.origin" :title="ORIGINS[setting.origin]">{{ setting.origin }}</span>
          <small>{{ setting.summary }}</small>
        </div>
      </article>
      <p v-if="!found.length && !homebrew.length" class="sf-hint">No rule mentions that.</p>
      <article v-if="!desk.search">
        <h3>Words for homebrew</h3>
        <p v-for="(known, kind) in battle.rulebook.words" :key="kind"><b>{{ kind }}:</b> {{ Object.keys(known).join(", ") }}</p>
      </article>
      <footer class="sf-hint">
        <p v-for="(meaning, origin) in ORIGINS" :key="origin"><span class="sf-origin" :class="origin">{{ origin }}</span> {{ meaning }}</p>
        <p>{{ battle.rulebook.title }}. {{ battle.rulebook.credit }}</p>
      </footer>
    </div>`,
  setup() {
    const list = ref();
    const entries = computed(() =>
      battle.rulebook.rules.map((rule) => {
        const settings = battle.rulebook.settings.filter((setting) => setting.rule === rule.id);
        const about = settings.map((each) => `${words(each.key)} ${each.summary} ${each.changed ? "changed" : ""}`);
        return { ...rule, settings, text: [rule.id, rule.title, rule.summary, ...about].join(" ").toLowerCase() };
      }),
    );
    const found = computed(() => {
      const wanted = words(desk.search.toLowerCase()).split(/\s+/);
      const titled = (rule) => wanted.every((word) => rule.title.toLowerCase().includes(word));
      const rank = (rule) => 2 * titled(rule) + rule.text.includes(wanted.join(" "));
      const matches = entries.value.filter((rule) => wanted.every((word) => rule.text.includes(word)));
      return matches.sort((a, b) => rank(b) - rank(a));
    });
    const changed = computed(() => battle.rulebook.settings.filter((setting) => setting.changed));
    const homebrew = computed(() => {
      const wanted = desk.search.toLowerCase().split(/\s+/);
      return battle.rulebook.homebrew.filter((each) => wanted.every((word) => `${each.name} ${each.kind} ${each.summary}`.toLowerCase().includes(word)));
    });
    const reveal = () => list.value?.querySelector(".cited")?.scrollIntoView({ block: "nearest" });
    watch(() => desk.rule, () => nextTick(reveal), { immediate: true });
    watch(() => desk.search, (search) => search && list.value.scrollTo(0, 0));
    return { ORIGINS, battle, desk, list, found, changed, homebrew, words, inWords };
  },
};
