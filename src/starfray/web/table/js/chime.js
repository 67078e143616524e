// Tells a player who has been waiting that it is their turn.
import { desk } from "./store.js";

const ATTENTIVE_MS = 3000;
const NOTES = [660, 990];
const NOTE_SECONDS = 0.8;

// Opening the speaker is slow, so no tap waits for it. It sleeps between chimes, which spares the battery.
const audio = new AudioContext();
let allowed = false;
let lastTouch = -Infinity;

// Browsers allow sound only after a tap or a key, and Safari only if it has once started during one.
for (const kind of ["pointerup", "keydown"]) {
  addEventListener(kind, () => {
    lastTouch = performance.now();
    if (!desk.chime || allowed) return;
    audio.resume().then(() => {
      allowed = true;
      audio.suspend();
    });
  });
}

export function chime() {
  if (!desk.chime || !allowed || performance.now() - lastTouch < ATTENTIVE_MS) return;
  navigator.vibrate?.(80);
  audio.resume();
  const notes = NOTES.map((frequency, index) => {
    const start = audio.currentTime + index * 0.14;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.18, start, 0.005).setTargetAtTime(0, start + 0.03, 0.12);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + NOTE_SECONDS);
    return note;
  });
  notes.at(-1).onended = () => audio.suspend();
}
