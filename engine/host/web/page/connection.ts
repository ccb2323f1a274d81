// Keeps a module's client connected. `wasm/connection.cpp` is its other side.
import type { Link, LinkListener } from "./link";
import type { Seat } from "./seats";
import { Memory, type ModuleExports } from "./wasm";

export interface ConnectionExports extends ModuleExports {
  resume(takeOver?: boolean): void;
  log_in(size: number): void;
  show_ticket(): void;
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
  report_stats(): void;
}

/** Values of the engine's `ClientStatus`. */
export const [CONNECTING, PLAYING, RECONNECTING, CLOSED] = [0, 1, 2, 3];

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

/** One stay in one room. */
export interface Stay {
  link: Link;
  over: AbortController;
  /** Also when a restarted server has given it another. */
  onSeated(seat: Seat): void;
  sessions: number;
  seat?: Seat;
  farewell: Farewell;
}

/** Runs the module's network loop, on a timer of its own. */
export abstract class Connection<Exports extends ConnectionExports> {
  protected readonly memory = new Memory();
  protected wasm!: Exports;
  protected stay?: Stay;
  private readonly reported: Stats = { ...STATS_BEFORE_JOINING };
  private timer = 0;

  /** Makes the module's client. The inbox holds the name. */
  protected abstract join(stay: Stay, nameSize: number): void;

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
    this.join(stay, this.memory.post(new TextEncoder().encode(name)));
    // A page that goes away has not left: its seat is held in case it is only being refreshed.
    return new Promise((resolve) => {
      signal.addEventListener("abort", () => {
        clearTimeout(this.timer);
        link.close();
        resolve(stay.farewell);
      });
      link.start(this.listenerFor(stay));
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

  protected imports(): WebAssembly.ModuleImports {
    const { memory } = this;
    return {
      now_ms: () => this.stay?.link.now(),
      send_on: (stream: number, pointer: number, size: number) =>
        this.stay?.link.send(memory.bytes(pointer, size), stream !== 0),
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

  protected update(stay: Stay): void {
    const wait = this.wasm.update();
    const status = this.wasm.status();
    if (status !== PLAYING) this.wasm.report_ending();
    if (status === CLOSED) {
      stay.over.abort();
      return;
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.update(stay), Math.ceil(wait));
    if (stay.sessions < this.wasm.sessions()) {
      stay.sessions++;
      this.wasm.report_seat();
      if (stay.seat) stay.onSeated(stay.seat);
    }
    if (!stay.seat) return;
    const onDatagrams = this.wasm.on_datagrams() !== 0;
    stay.link.maintain({ room: stay.seat.room, playing: status === PLAYING, onDatagrams });
  }
}
