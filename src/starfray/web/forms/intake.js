// Sends pasted text or a file to the server, past the page's socket, which takes only short messages.
export default {
  props: ["url", "limit", "refusal", "label", "endings", "pasting"],
  emits: ["sent"],
  data: () => ({ text: "", over: false, busy: false, trouble: "" }),
  template: `
    <div class="sp-stack sw-drop" :class="{ 'sw-over': over }" @dragover.prevent="over = true" @dragleave="over = false" @drop="dropped">
      <textarea v-if="pasting" v-model="text" class="sw-input" aria-label="Stat blocks" spellcheck="false" autofocus
          placeholder="Paste one stat block or several, or cells from a spreadsheet. You can also drop a file here." />
      <div class="sp-row">
        <q-btn v-if="pasting" no-caps unelevated color="primary" icon="visibility" label="Preview" :disable="!text.trim()" @click="paste" />
        <q-btn no-caps unelevated class="sp-quiet" icon="upload_file" :label="label" :loading="busy" @click="$refs.file.click()" />
        <input ref="file" type="file" hidden aria-label="File" :accept="endings" @change="chosen($event.target)">
        <slot />
      </div>
      <div v-if="trouble" class="sp-banner sp-warning" role="alert">{{ trouble }}</div>
    </div>`,
  methods: {
    paste() {
      this.send(new Blob([this.text]), "");
    },
    dropped(event) {
      this.over = false;
      const [file] = event.dataTransfer.files;
      if (!file) return;
      event.preventDefault();
      this.send(file, file.name);
    },
    async chosen(input) {
      if (input.files.length) await this.send(input.files[0], input.files[0].name);
      input.value = "";
    },
    async send(body, name) {
      this.trouble = body.size > this.limit ? this.refusal : "";
      if (this.trouble) return;
      this.busy = true;
      try {
        const response = await fetch(`${this.url}?${new URLSearchParams({ name })}`, { method: "POST", body });
        if (response.ok) this.$emit("sent", { answer: await response.text(), name });
        else this.trouble = await response.text();
      } catch {
        this.trouble = "It couldn't be sent. Check that the file is still there, and that Starfray is running.";
      }
      this.busy = false;
    },
  },
};
