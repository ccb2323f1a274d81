/** What a link does to its client, never from within its `send`. `stream` is the WebSocket. */
export interface LinkListener {
  attach(stream: boolean): void;
  detach(stream: boolean): void;
  receive(datagram: Uint8Array, stream: boolean): void;
  wantsStream(): boolean;
  /** Nothing has changed, but a hidden tab's timers may be a minute apart. */
  wake(): void;
}

/** How a client that has had a seat is doing. */
export interface Progress {
  room: string;
  playing: boolean;
  onDatagrams: boolean;
}

/** Carries datagrams between the client and a room. */
export interface Link {
  readonly transport: "ws" | "local";
  /** Attaches the stream that is already open. */
  start(listener: LinkListener): void;
  /** After each of the client's updates. */
  maintain(progress: Progress): void;
  /** The client's clock, in milliseconds. */
  now(): number;
  /** The bytes are valid only during the call. */
  send(datagram: Uint8Array<ArrayBuffer>, stream: boolean): void;
  congested(stream: boolean): boolean;
  close(): void;
}
