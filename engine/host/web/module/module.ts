// A game's ES module: its client, with no renderer. The build puts the game's shapes in front of it.
import {
  CLOSED,
  Connection,
  type ConnectionExports,
  type Farewell,
  RECONNECTING,
} from "../page/connection";
import { type RoomRequest, SocketLink } from "../page/socket_link";
import { download, instantiate } from "../page/wasm";
import type { Client, Ended, Frame, JoinOptions, Schema, Stats } from "./api";
import { LazyFrame } from "./frame";
import { credentialsFor, tokenText } from "./token";
import { indexIn, type Shape, type Shapes, write } from "./values";

declare const TANDEM_SHAPES: Shapes;

interface Exports extends ConnectionExports {
  join(nameSize: number): void;
  words_at(): number;
  blank(command: number): number;
  send_command(command: number): number;
  next_frame(): void;
  frame_me(): number;
  frame_dt(): number;
  frame_speed(): number;
  read_list(list: number, index: number): number;
  set_weather(rttMs: number, jitterMs: number, lossPercent: number): void;
}

const INPUT = -1;

/** One instance of tandem.wasm. */
class Instance extends Connection<Exports> {
  choose: () => object = () => ({});
  private frames = 0;

  static async load(): Promise<Instance> {
    const instance = new Instance();
    const compiled = await download(new URL("tandem.wasm", import.meta.url).href);
    instance.wasm = await instantiate<Exports>(compiled, instance.memory, {
      page: { ...instance.imports(), sample_input: () => instance.sample() },
    });
    return instance;
  }

  get exports(): Exports {
    return this.wasm;
  }

  /** Leaves it in the module's words. */
  put(command: number, shape: Shape, value: object, name: string): void {
    // First aside, as a getter of the value's might call the module.
    const words = this.words(this.wasm.blank(command)).slice();
    write(shape, value, words, name);
    this.words(this.wasm.blank(command)).set(words);
  }

  frame<Game extends Schema>(): Frame<Game> {
    const { wasm } = this;
    const number = ++this.frames;
    wasm.next_frame();
    const readList = (list: number, index: number) => {
      if (number !== this.frames) throw new Error("This frame is over: there is a later one");
      return this.words(wasm.read_list(list, index));
    };
    return new LazyFrame<Game>(
      TANDEM_SHAPES,
      readList,
      wasm.frame_me(),
      wasm.frame_dt(),
      wasm.frame_speed(),
    );
  }

  wake(): void {
    if (this.stay && !this.stay.over.signal.aborted) this.update(this.stay);
  }

  protected join(_: unknown, nameSize: number): void {
    this.wasm.join(nameSize);
  }

  private words(count: number): Int32Array {
    return new Int32Array(this.wasm.memory.buffer, this.wasm.words_at(), count);
  }

  /** An exception must not pass through the module, which would be left in the middle of a tick. */
  private sample(): void {
    try {
      this.put(INPUT, TANDEM_SHAPES.input, this.choose(), "input");
    } catch (error) {
      reportError(error);
      this.wasm.blank(INPUT);
    }
  }
}

function roomIn({ searchParams }: URL): RoomRequest {
  const key = ["create", "join", "back", "room"].find((each) => searchParams.has(each));
  return key ? { [key]: searchParams.get(key) } : {};
}

function endedBy({ ending, text }: Farewell, url: URL): Ended {
  if (ending === "travelled")
    return { ending, reason: "You went through a portal.", destination: new URL(text, url).href };
  return { ending: ending === "none" || ending === "adjourned" ? "lost" : ending, reason: text };
}

export async function connect<Game extends Schema>(
  options: JoinOptions = {},
): Promise<Client<Game>> {
  const url = options.url ? new URL(options.url, location.href) : new URL(".", import.meta.url);
  if (!/\/$|\.html$/.test(url.pathname)) url.pathname += "/";
  const credentials = credentialsFor(options, url);
  const instance = await Instance.load();
  const link = await SocketLink.open(url, roomIn(url), options.datagrams ?? true);

  let room = "";
  let token = "";
  let onSeated = () => {};
  const seated = new Promise<void>((resolve) => {
    onSeated = resolve;
  });
  const ended = instance
    .play(link, options.name ?? "", credentials, (seat) => {
      room = seat.room;
      token = tokenText(seat.token, credentials.ticket !== undefined);
      onSeated();
    })
    .then((farewell) => endedBy(farewell, url));
  const refusal = await Promise.race([seated, ended]);
  if (refusal) throw Object.assign(new Error(refusal.reason), refusal);

  const wasm = instance.exports;
  return {
    get status() {
      const status = wasm.status();
      return status === CLOSED ? "closed" : status === RECONNECTING ? "reconnecting" : "playing";
    },
    get room() {
      return room;
    },
    get token() {
      return token;
    },
    ended,
    hold(input) {
      // So that a mistake is thrown here, and not at every sample.
      instance.put(INPUT, TANDEM_SHAPES.input, input, "input");
      instance.choose = () => input;
    },
    play(choose) {
      instance.choose = choose;
    },
    send(kind, command) {
      const [index, shape] = indexIn(TANDEM_SHAPES.commands, kind);
      instance.put(index, shape, command, String(kind));
      const sent = wasm.send_command(index) !== 0;
      // A resting client would otherwise sit on it until its next update.
      queueMicrotask(() => instance.wake());
      return sent;
    },
    frame: () => instance.frame<Game>(),
    stats: () => instance.stats() as unknown as Stats,
    setWeather: ({ rtt_ms = 0, jitter_ms = 0, loss_percent = 0 }) =>
      wasm.set_weather(rtt_ms, jitter_ms, loss_percent),
    // It may be called from `choose`, when the module is busy.
    leave: () => queueMicrotask(() => instance.leave()),
  };
}
