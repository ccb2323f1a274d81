import type { Link, LinkListener } from "./link";
import { download, instantiate, Memory, type ModuleExports } from "./wasm";

interface SoloExports extends ModuleExports {
  open(): void;
  receive(size: number): void;
  update(): number;
}

/** A longer gap between two readings of the clock is a pause, not time that the game missed. */
const MAX_CLOCK_STEP_MS = 250;

let module: Promise<WebAssembly.Module> | undefined;

/** Fetches the module once, so that single player needs no server from then on. */
export function fetchSolo(): Promise<WebAssembly.Module> {
  if (!module) {
    module = download("solo.wasm");
    module.catch(() => {
      module = undefined;
    });
  }
  return module;
}

/** Single player: the game's own room, running in the page. It waits while the page is hidden. */
export class SoloLink implements Link {
  readonly transport = "local";
  private listener?: LinkListener;
  private readonly memory = new Memory();
  private room?: SoloExports;
  private timer = 0;
  private elapsed = 0;
  private lastReading = performance.now();

  static async open(): Promise<SoloLink> {
    const compiled = await fetchSolo();
    const link = new SoloLink();
    link.room = await instantiate<SoloExports>(compiled, link.memory, {
      page: {
        now_ms: () => link.now(),
        send: (pointer: number, size: number) => link.deliver(link.memory.bytes(pointer, size)),
      },
    });
    link.memory.post(crypto.getRandomValues(new Uint8Array(32)));
    link.room.open();
    link.run();
    return link;
  }

  start(listener: LinkListener): void {
    this.listener = listener;
    listener.attach(true);
  }

  maintain(): void {}

  now(): number {
    const reading = performance.now();
    if (!document.hidden) this.elapsed += Math.min(reading - this.lastReading, MAX_CLOCK_STEP_MS);
    this.lastReading = reading;
    return this.elapsed;
  }

  send(datagram: Uint8Array): void {
    this.room?.receive(this.memory.post(datagram));
    // This may have woken a sleeping room.
    this.run();
  }

  congested(): boolean {
    return false;
  }

  close(): void {
    clearTimeout(this.timer);
    this.room = this.listener = undefined;
  }

  private run(): void {
    clearTimeout(this.timer);
    if (this.room) this.timer = setTimeout(() => this.run(), Math.ceil(this.room.update()));
  }

  private deliver(datagram: Uint8Array): void {
    const copy = datagram.slice();
    queueMicrotask(() => this.listener?.receive(copy, true));
  }
}
