// Shows as much of a row as fits whole.
import { nextTick, onMounted, onUnmounted, ref, watch } from "vue";

/**
 * `detail` counts down from `most` until the element that is given `row` no longer overflows.
 * @param {number} most @param {() => string} content Changes when what the row holds does.
 */
export function useFitting(most, content) {
  const row = ref(/** @type {HTMLElement | null} */ (null));
  const detail = ref(most);
  let latest = 0;
  async function fit() {
    const turn = ++latest;
    for (let tried = most; tried >= 0 && turn === latest; tried--) {
      detail.value = tried;
      await nextTick();
      if (!row.value || row.value.scrollWidth <= row.value.clientWidth) return;
    }
  }
  const resized = new ResizeObserver(fit);
  watch(content, fit);
  onMounted(() => {
    if (row.value) resized.observe(row.value);
    void document.fonts.ready.then(fit);
  });
  onUnmounted(() => resized.disconnect());
  return { row, detail };
}
