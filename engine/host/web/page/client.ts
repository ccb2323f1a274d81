import type { Loudspeaker } from "./audio";
import { feedbackImports } from "./feedback";
import { glImports } from "./gl";
import { type Devices, GamepadReader, listen } from "./input";
import type { Link } from "./link";
import { preferenceImports } from "./preferences";
import { Relief } from "./relief";
import type { Seat } from "./seats";
import { QUALITIES, settings } from "./settings";
import { textImports } from "./text";
import { askText, fetchTextField } from "./text_entry";
import { download, instantiate, Memory, type ModuleExports } from "./wasm";

interface ClientExports extends ModuleExports, Devices {
  open_graphics(): number;
  resume(takeOver?: boolean): void;
  log_in(size: number): void;
  join(nameSize: number, touchScreen: boolean, local: boolean): void;
  reads_text(): number;
  close_field(size: number): void;
  report_seat(): void;
  playing(): number;
  leave(): void;
  connection_lost(): void;
  draw(width: number, height: number, density: number, reducedMotion: boolean): void;
  report_stats(): void;
}

/** In the order of the engine's `Ending`. */
const ENDINGS = [
  "none",
  "left",
  "lost",
  "timed_out",
  "full",
  "wrong_version",
  "bad_packet",
  "too_slow",
  "dismissed",
  "no_such_room",
  "refused",
] as const;

export interface Farewell {
  ending: (typeof ENDINGS)[number];
  text: string;
}

/** What a player shows to get their place back. */
export interface Credentials {
  /** The bytes of the engine's `ResumeToken`. */
  token?: number[];
  takeOver?: boolean;
  login?: Uint8Array;
}

export type Stats = Record<string, number | string | boolean>;

export const STATS_BEFORE_JOINING: Readonly<Stats> = {
  connected: false,
  transport: "none",
  room: "",
  player: 0,
  tick: 0,
  rtt_ms: 0,
  snapshots: 0,
  mismatches: 0,
  corrections: 0,
  frames: 0,
  memory_bytes: 0,
};

export interface ClientOptions {
  canvas: HTMLCanvasElement;
  gl: WebGL2RenderingContext;
  speaker: Loudspeaker;
  /** The most pixels to draw for one CSS pixel. */
  maxDensity: number;
  /** Told on each frame whether the server has been silent for a worrying time. */
  onSilence(silent: boolean): void;
}

/** One stay in one room. */
interface Stay {
  link: Link;
  over: AbortController;
  lastHeard: number;
  onSeated(seat: Seat): void;
  seat?: Seat;
  farewell?: Farewell;
}

const MAX_CANVAS_SIDE = 4096;
/** An idle room speaks once a second, and may lose two packets in a row. */
const SILENCE_MS = 3500;

/** Runs client.wasm: its network loop on a timer, and its drawing on the display's frames. */
export class Client {
  private readonly memory = new Memory();
  private readonly gamepads = new GamepadReader();
  private readonly relief = new Relief();
  private readonly reported: Stats = { ...STATS_BEFORE_JOINING };
  private wasm!: ClientExports;
  private stay?: Stay;
  private timer = 0;

  private constructor(private readonly options: ClientOptions) {}

  static async load(options: ClientOptions): Promise<Client> {
    const client = new Client(options);
    const { memory } = client;
    client.wasm = await instantiate<ClientExports>(await download("client.wasm"), memory, {
      gl: glImports(options.gl, memory),
      page: {
        ...client.imports(),
        ...textImports(memory),
        ...feedbackImports(memory),
        ...preferenceImports(memory),
        ...options.speaker.imports(memory),
      },
    });
    return client;
  }

  /** False if the graphics driver cannot draw the game. */
  openGraphics(): boolean {
    const { canvas, gl } = this.options;
    canvas.addEventListener("webglcontextrestored", () => this.wasm.open_graphics());
    return this.wasm.open_graphics() !== 0 || gl.isContextLost();
  }

  /** Plays over `link` until the stay ends, and closes it. */
  play(
    link: Link,
    name: string,
    { token, takeOver, login }: Credentials,
    onSeated: Stay["onSeated"],
  ): Promise<Farewell> {
    const stay: Stay = { link, over: new AbortController(), lastHeard: link.now(), onSeated };
    const { signal } = stay.over;
    this.stay = stay;
    if (token) {
      this.memory.post(new Uint8Array(token));
      this.wasm.resume(takeOver);
    }
    if (login) this.wasm.log_in(this.memory.post(login));
    const nameSize = this.memory.post(new TextEncoder().encode(name));
    this.wasm.join(nameSize, matchMedia("(pointer: coarse)").matches, link.transport === "local");
    link.listener = {
      // Timers all but stop in a hidden tab, so arrivals drive the loop as well.
      receive: (datagram) => {
        stay.lastHeard = link.now();
        this.wasm.receive(this.memory.post(datagram));
        this.update(stay);
      },
      closed: (reason) => {
        if (reason) stay.farewell = { ending: "dismissed", text: reason };
        this.wasm.connection_lost();
        this.update(stay);
      },
    };
    listen(this.options.canvas, this.wasm, signal);
    addEventListener("pagehide", () => this.leave(), { signal });

    return new Promise((resolve) => {
      signal.addEventListener("abort", () => {
        clearTimeout(this.timer);
        link.listener = undefined;
        link.close();
        resolve(stay.farewell ?? { ending: "none", text: "" });
      });
      this.update(stay);
      this.animate(stay);
    });
  }

  leave(): void {
    if (!this.stay || this.stay.over.signal.aborted) return;
    this.wasm.leave();
    this.update(this.stay);
  }

  /** Stops without calling the module again, as after it has trapped. */
  abandon(): void {
    this.stay?.over.abort();
  }

  stats(): Stats {
    this.reported.memory_bytes = this.wasm.memory.buffer.byteLength;
    if (!this.stay) return { ...this.reported };
    this.wasm.report_stats();
    const connected = !this.stay.over.signal.aborted && this.wasm.playing() !== 0;
    const { link, seat } = this.stay;
    return { ...this.reported, connected, transport: link.transport, room: seat?.room ?? "" };
  }

  private imports(): WebAssembly.ModuleImports {
    const { memory } = this;
    return {
      now_ms: () => this.stay?.link.now(),
      send: (pointer: number, size: number) => this.stay?.link.send(memory.bytes(pointer, size)),
      ask_text: (pointer: number, size: number, maxBytes: number) => {
        const signal = this.stay?.over.signal;
        if (!signal) return;
        void askText(memory.text(pointer, size), maxBytes, signal).then((line) => {
          if (!signal.aborted) this.wasm.close_field(memory.post(new TextEncoder().encode(line)));
        });
      },
      congested: () => this.stay?.link.congested(),
      report: (name: number, value: number) => {
        this.reported[memory.text(name)] = value;
      },
      seated: (room: number, roomSize: number, token: number, tokenSize: number) => {
        if (!this.stay) return;
        this.stay.seat = {
          room: memory.text(room, roomSize),
          token: [...memory.bytes(token, tokenSize)],
        };
      },
      ended: (ending: number, pointer: number, size: number) => {
        const text = memory.text(pointer, size);
        if (this.stay) this.stay.farewell ??= { ending: ENDINGS[ending] ?? "none", text };
      },
    };
  }

  private update(stay: Stay): void {
    this.gamepads.poll(this.wasm);
    const wait = this.wasm.update();
    if (stay.farewell) {
      stay.over.abort();
      return;
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.update(stay), Math.ceil(wait));
    if (this.wasm.reads_text()) void fetchTextField();
    if (stay.seat || !this.wasm.playing()) return;
    this.wasm.report_seat();
    if (stay.seat) stay.onSeated(stay.seat);
  }

  private animate(stay: Stay): void {
    requestAnimationFrame(() => {
      if (stay.over.signal.aborted) return;
      this.options.onSilence(stay.link.now() - stay.lastHeard > SILENCE_MS);
      if (this.wasm.playing()) this.draw();
      this.animate(stay);
    });
  }

  private draw(): void {
    const { canvas, maxDensity } = this.options;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (width === 0 || height === 0) return;
    const [most, share] = QUALITIES[settings.quality];
    const wanted = Math.min(
      devicePixelRatio * share,
      most,
      maxDensity,
      MAX_CANVAS_SIDE / Math.max(width, height),
    );
    const density = this.relief.density(wanted, performance.now());
    const [columns, rows] = [Math.round(width * density), Math.round(height * density)];
    if (canvas.width !== columns) canvas.width = columns;
    if (canvas.height !== rows) canvas.height = rows;
    this.wasm.draw(columns / density, rows / density, density, !settings.shake);
  }
}
