import { element, onClick } from "../page/dom";
import { fillSelect, setText } from "../tools/table";
import type { Theatre } from "./theatre";

/** Playing stops at a miss, which is met after this long. */
const LEAD_SECONDS = 2;
const LONGEST_FRAME_SECONDS = 0.1;

function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, "0")}`;
}

/** The bar of controls: play, pause, step, seek, speed and viewpoint. */
export class Transport {
  playing = false;
  private readonly slider = element("time", HTMLInputElement);
  private readonly speed = element("speed", HTMLSelectElement);
  private readonly viewer = element("viewer", HTMLSelectElement);
  private missTick?: number;
  private stopAt = Infinity;
  private steps = 0;
  /** A drag makes more events than there are frames, and a seek may take long. */
  private wanted?: number;

  constructor(private readonly theatre: Theatre) {
    onClick("play", () => this.toggle());
    onClick("back", () => this.step(-1));
    onClick("forward", () => this.step(1));
    onClick("to-miss", () => this.approachMiss());
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.viewer.onchange = () => theatre.watch(Number(this.viewer.value));
    addEventListener("keydown", (event) => this.onKey(event));
  }

  /** For a recording that has just been opened. */
  begin(missTick?: number): void {
    const { first_tick, last_tick, runs } = this.theatre.facts;
    this.missTick = missTick;
    Object.assign(this.slider, { min: first_tick, max: last_tick });
    const share = ((missTick ?? 0) - first_tick) / Math.max(last_tick - first_tick, 1);
    element("miss-mark", HTMLElement).style.setProperty("--share", String(share));
    for (const id of ["to-miss", "miss-mark"])
      element(id, HTMLElement).hidden = missTick === undefined || !runs;
    for (const id of ["play", "back", "forward", "speed", "viewer"])
      element(id, HTMLElement).hidden = !runs;
    this.seek(first_tick);
    this.playing = runs !== 0;
    if (runs) this.approachMiss();
  }

  /** Moves the recording on for a frame of that length, and draws it. */
  advance(dt: number): void {
    const { theatre } = this;
    if (this.wanted !== undefined) theatre.seek(this.wanted);
    this.wanted = undefined;
    const { tick, tick_rate } = theatre.facts;
    const played = Math.min(dt, LONGEST_FRAME_SECONDS) * tick_rate * Number(this.speed.value);
    const stops = this.playing && tick + played >= this.stopAt;
    theatre.draw(this.playing && !stops ? played : this.steps, dt);
    this.steps = 0;
    if (stops) this.seek(this.stopAt);
    if (stops || theatre.facts.ended) this.playing = false;
    this.show();
  }

  private toggle(): void {
    const { ended, first_tick } = this.theatre.facts;
    if (ended) this.seek(first_tick);
    this.stopAt = Infinity;
    this.playing = !this.playing;
  }

  private step(ticks: number): void {
    this.playing = false;
    // Forwards there is no cut, so the view keeps its effects and its camera.
    if (ticks > 0 && this.wanted === undefined) this.steps += ticks;
    else this.seek((this.wanted ?? this.theatre.facts.tick) + ticks);
  }

  private seek(tick: number): void {
    this.wanted = tick;
    this.stopAt = Infinity;
  }

  private approachMiss(): void {
    if (this.missTick === undefined) return;
    this.seek(this.missTick - LEAD_SECONDS * this.theatre.facts.tick_rate);
    this.stopAt = this.missTick;
    this.playing = true;
  }

  private onKey(event: KeyboardEvent): void {
    const { target, code, shiftKey } = event;
    const { runs, tick_rate } = this.theatre.facts;
    if (!runs || target instanceof HTMLSelectElement) return;
    const ticks = shiftKey ? tick_rate : 1;
    if (code === "ArrowLeft") this.step(-ticks);
    else if (code === "ArrowRight") this.step(ticks);
    else if (code === "Space" && !(target instanceof HTMLButtonElement)) this.toggle();
    else return;
    event.preventDefault();
  }

  private show(): void {
    const { facts, seats } = this.theatre;
    const { tick, first_tick, tick_rate, viewer, runs } = facts;
    // Key frames are far apart, and the knob must not jump back from under the finger.
    if (runs) this.slider.valueAsNumber = tick;
    setText(
      element("clock", HTMLElement),
      `${clock((tick - first_tick) / tick_rate)} · tick ${tick}`,
    );
    const play = element("play", HTMLButtonElement);
    play.dataset.playing = String(this.playing);
    play.ariaLabel = this.playing ? "Pause" : "Play";
    const choices = seats.map(({ player, name, bot }): [string, string] => [
      String(player),
      `${player}: ${name}${bot ? " (bot)" : ""}`,
    ]);
    if (!seats.some(({ player }) => player === viewer)) {
      choices.unshift([String(viewer), viewer ? `${viewer}: not here now` : "Nobody is here"]);
    }
    fillSelect(this.viewer, choices, String(viewer));
  }
}
