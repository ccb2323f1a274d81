import { settings } from "./settings";
import type { Memory } from "./wasm";

const MAX_VOICES = 24;

/** Plays the clips that the engine synthesises. */
export class Loudspeaker {
  private output?: DynamicsCompressorNode;
  private voices = 0;

  constructor() {
    // Browsers allow sound only from within a gesture.
    for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(gesture, () => this.wake(), { capture: true });
    }
  }

  imports(memory: Memory): WebAssembly.ModuleImports {
    return {
      audible: () =>
        settings.sound &&
        settings.volume > 0 &&
        this.voices < MAX_VOICES &&
        this.output?.context.state === "running",
      play: (pointer: number, count: number, rate: number, gain: number, pan: number) =>
        this.play(memory.floats(pointer, count), rate, gain, pan),
    };
  }

  private wake(): void {
    if (!this.output && "AudioContext" in window) {
      const context = new AudioContext();
      // Keeps many sounds at once from clipping.
      this.output = new DynamicsCompressorNode(context, { threshold: -10, ratio: 8 });
      this.output.connect(context.destination);
    }
    const context = this.output?.context;
    if (context instanceof AudioContext && context.state !== "running") void context.resume();
  }

  private play(samples: Float32Array<ArrayBuffer>, rate: number, gain: number, pan: number): void {
    if (!this.output) return;
    const context = this.output.context;
    const buffer = context.createBuffer(1, samples.length, rate);
    buffer.copyToChannel(samples, 0);
    // A little detuning keeps a repeated sound from wearing on the ear.
    const playbackRate = 0.98 + 0.04 * Math.random();
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
    source
      .connect(new GainNode(context, { gain: gain * settings.volume ** 2 }))
      .connect(new StereoPannerNode(context, { pan }))
      .connect(this.output);
    source.onended = () => this.voices--;
    this.voices++;
    source.start();
  }
}
