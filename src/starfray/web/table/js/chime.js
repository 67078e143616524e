// Tells a player who has been waiting that it is their turn.
import { desk } from "./store.js";

const ATTENTIVE_MS = 3000;
const NOTES = [660, 990];

let audio;
let lastTouch = -Infinity;

// Browsers allow sound only after a tap or a key.
for (const kind of ["pointerup", "keydown"]) {
  addEventListener(kind, () => {
    lastTouch = performance.now();
    if (desk.chime) (audio ??= new AudioContext()).resume();
  });
}

export function chime() {
  if (!desk.chime || !audio || performance.now() - lastTouch < ATTENTIVE_MS) return;
  navigator.vibrate?.(80);
  NOTES.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.14;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.18, start, 0.005).setTargetAtTime(0, start + 0.03, 0.12);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.8);
  });
}
