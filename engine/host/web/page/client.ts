import type { Loudspeaker } from "./audio";
import { glImports } from "./gl";
import { type Devices, GamepadReader, listen } from "./input";
import type { Link, LinkListener } from "./link";
import { platformImports } from "./platform";
import { Relief } from "./relief";
import type { Seat } from "./seats";
import { QUALITIES, settings } from "./settings";
import { askText, fetchTextField } from "./text_entry";
import { download, instantiate, Memory, type ModuleExports } from "./wasm";

interface ClientExports extends ModuleExports, Devices {
  open_graphics(): number;
  resume(takeOver?: boolean): void;
  log_in(size: number): void;
  show_ticket(): void;
  join(nameSize: number, touchScreen: boolean, local: boolean): void;
  set_up_overlay(shown: boolean, sliders: boolean): void;
  reads_text(): number;
  close_field(size: number): void;
  report_seat(): void;
  report_ending(): void;
  attach(stream: boolean): void;
  detach(stream: boolean): void;
  wants_stream(): number;
  on_datagrams(): number;
  receive(size: number, stream: boolean): void;
  update(): number;
  status(): number;
  sessions(): number;
  leave(): void;
  give_up(): void;
  draw(width: number, height: number, density: number, reducedMotion: boolean): void;
  report_stats(): void;
}

/** Values of the engine's `ClientStatus`. */
const [CONNECTING, PLAYING, RECONNECTING, CLOSED] = [0, 1, 2, 3];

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
  "adjourned",
  "travelled",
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
  ticket?: number[];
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
  /** Whether it is shown from the start, and has sliders that make the link worse. */
  overlay: { shown: boolean; sliders: boolean };
  /** Told on each frame. The reason is the server's, and may be empty. */
  onReconnecting(reconnecting: boolean, reason: string): void;
}

/** One stay in one room. */
interface Stay {
  link: Link;
  over: AbortController;
  /** Also when a restarted server has given it another. */
  onSeated(seat: Seat): void;
  sessions: number;
  seat?: Seat;
  farewell: Farewell;
}

const MAX_CANVAS_SIDE = 4096;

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
      page: { ...client.imports(), ...platformImports(memory, options.speaker) },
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
    { token, takeOver, login, ticket }: Credentials,
    onSeated: Stay["onSeated"],
  ): Promise<Farewell> {
    const farewell: Farewell = { ending: "none", text: "" };
    const stay: Stay = { link, over: new AbortController(), onSeated, sessions: 0, farewell };
    const { signal } = stay.over;
    this.stay = stay;
    if (token) {
      this.memory.post(new Uint8Array(token));
      this.wasm.resume(takeOver);
    }
    if (ticket) {
      this.memory.post(new Uint8Array(ticket));
      this.wasm.show_ticket();
    }
    if (login) this.wasm.log_in(this.memory.post(login));
    const nameSize = this.memory.post(new TextEncoder().encode(name));
    const local = link.transport === "local";
    this.wasm.join(nameSize, matchMedia("(pointer: coarse)").matches, local);
    this.wasm.set_up_overlay(this.options.overlay.shown, this.options.overlay.sliders && !local);
    listen(this.options.canvas, this.wasm, signal);
    // A page that goes away has not left: its seat is held in case it is only being refreshed.
    return new Promise((resolve) => {
      signal.addEventListener("abort", () => {
        clearTimeout(this.timer);
        link.close();
        resolve(stay.farewell);
      });
      link.start(this.listenerFor(stay));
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
    const connected = !this.stay.over.signal.aborted && this.wasm.status() === PLAYING;
    const { link, seat } = this.stay;
    const transport = this.wasm.on_datagrams() ? "rtc" : link.transport;
    return { ...this.reported, connected, transport, room: seat?.room ?? "" };
  }

  private listenerFor(stay: Stay): LinkListener {
    const { wasm } = this;
    return {
      attach: (stream) => {
        wasm.attach(stream);
        this.update(stay);
      },
      detach: (stream) => {
        wasm.detach(stream);
        if (!stay.seat) wasm.give_up();
        this.update(stay);
      },
      // Timers all but stop in a hidden tab, so arrivals drive the loop as well.
      receive: (datagram, stream) => {
        wasm.receive(this.memory.post(datagram), stream);
        this.update(stay);
      },
      wantsStream: () => wasm.wants_stream() !== 0,
      wake: () => this.update(stay),
    };
  }

  private imports(): WebAssembly.ModuleImports {
    const { memory } = this;
    return {
      now_ms: () => this.stay?.link.now(),
      send_on: (stream: number, pointer: number, size: number) =>
        this.stay?.link.send(memory.bytes(pointer, size), stream !== 0),
      ask_text: (pointer: number, size: number, maxBytes: number) => {
        const signal = this.stay?.over.signal;
        if (!signal) return;
        void askText(memory.text(pointer, size), maxBytes, signal).then((line) => {
          if (!signal.aborted) this.wasm.close_field(memory.post(new TextEncoder().encode(line)));
        });
      },
      congested: (stream: number) => this.stay?.link.congested(stream !== 0),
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
        if (this.stay) this.stay.farewell = { ending: ENDINGS[ending] ?? "none", text };
      },
    };
  }

  private update(stay: Stay): void {
    this.gamepads.poll(this.wasm);
    const wait = this.wasm.update();
    const status = this.wasm.status();
    if (status !== PLAYING) this.wasm.report_ending();
    if (status === CLOSED) {
      stay.over.abort();
      return;
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.update(stay), Math.ceil(wait));
    if (this.wasm.reads_text()) void fetchTextField();
    if (stay.sessions < this.wasm.sessions()) {
      stay.sessions++;
      this.wasm.report_seat();
      if (stay.seat) stay.onSeated(stay.seat);
    }
    if (!stay.seat) return;
    const onDatagrams = this.wasm.on_datagrams() !== 0;
    stay.link.maintain({ room: stay.seat.room, playing: status === PLAYING, onDatagrams });
  }

  private animate(stay: Stay): void {
    requestAnimationFrame(() => {
      if (stay.over.signal.aborted) return;
      const status = this.wasm.status();
      this.options.onReconnecting(status === RECONNECTING, stay.farewell.text);
      if (status !== CONNECTING) this.draw();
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
