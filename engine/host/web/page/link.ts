/** Hears from a link, never from within its `send`. */
export interface LinkListener {
  receive(datagram: Uint8Array): void;
  /** `reason` is the server's, and may be empty. */
  closed(reason: string): void;
}

/** Carries datagrams between the client and a room. */
export interface Link {
  readonly transport: "ws" | "local";
  listener?: LinkListener;
  /** The client's clock, in milliseconds. */
  now(): number;
  /** The bytes are valid only during the call. */
  send(datagram: Uint8Array<ArrayBuffer>): void;
  congested(): boolean;
  close(): void;
}
