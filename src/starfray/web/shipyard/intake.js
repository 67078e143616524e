// Sends pasted text or a file to the server, past the page's socket, which takes only short messages.
export default {
  props: ["url", "limit", "refusal"],
  emits: ["sent"],
  data: () => ({ text: "", over: false, busy: false, trouble: "" }),
  template: `
    <div class="sw-drop" :class="{ 'sw-over': over }" @dragover.prevent="over = true" @dragleave="over = false" @drop="dropped">
      <textarea v-model="text" class="sw-input" aria-label="Stat blocks" spellcheck="false" autofocus
          placeholder="Paste one stat block or several, or cells from a spreadsheet. You can also drop a file here." />
      <div class="sp-row">
        <q-btn no-caps unelevated color="primary" icon="visibility" label="Preview" :disable="!text.trim()" :loading="busy" @click="paste" />
        <q-btn no-caps unelevated class="sp-quiet" icon="upload_file" label="Choose a file" @click="$refs.file.click()" />
        <input ref="file" type="file" hidden aria-label="File" accept=".txt,.md,.csv,.tsv,.xlsx,.ods,.toml" @change="chosen($event.target)">
        <slot />
      </div>
      <div v-if="trouble" class="sp-banner sw-bad" role="alert">{{ trouble }}</div>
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
        const response = await fetch(this.url, { method: "POST", body });
        if (response.ok) this.$emit("sent", { ticket: await response.text(), name });
        else this.trouble = await response.text();
      } catch {
        this.trouble = "It couldn't be sent. Check that the file is still there, and that Starfray is running.";
      }
      this.busy = false;
    },
  },
};
