const NOTES_HZ = [659, 880];
const NOTE_GAP_S = 0.11;
const RING_S = 0.35;

let audio: AudioContext | undefined;

/** Browsers let sound start only from a tap or a key, so call this from one. */
export function allowSound(): void {
  audio ??= new AudioContext();
  void audio.resume();
}

/** Two rising notes: it is your turn. */
export function chime(): void {
  if (!audio) return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_GAP_S;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + RING_S);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + RING_S);
  }
}
