// Keyboard shortcuts that work wherever the focus is, but for text fields and dialogs.
import { onMounted, onUnmounted } from "vue";

// A button that kept the focus would be pressed again by the next Enter or Space, which is meant as a shortcut.
const letGo = () => document.activeElement.closest(".sf-table button")?.blur();
addEventListener("click", (click) => click.detail && letGo(), true);

/** `handle` gets the key's name, and returns true if it used it. */
export function useKeys(handle) {
  const listener = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (event.target.closest("input, textarea, select, .q-dialog, .q-menu, .q-field, .q-slider")) return;
    if (event.key === "Enter") {
      const pressable = event.target.closest("button, a, summary, [role=switch], [role=checkbox]");
      if (event.repeat || (pressable && !pressable.matches("[data-choice]"))) return;
    }
    if (!handle(event.key)) return;
    event.preventDefault();
    letGo();
  };
  onMounted(() => addEventListener("keydown", listener));
  onUnmounted(() => removeEventListener("keydown", listener));
}
