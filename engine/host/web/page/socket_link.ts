import type { Link, LinkListener } from "./link";

const CONNECT_TIMEOUT_MS = 10_000;
const CONGESTED_BYTES = 4096;
/** Beyond this backlog datagrams are dropped, as a network would drop them. */
const MAX_QUEUED_BYTES = 65_536;

/** The query of the server's route. With no key, it asks for a public room. */
export type RoomRequest = {
  create?: "";
  /** The code of a room that must be open. */
  join?: string;
  /** The code of a room to open if need be. */
  room?: string;
};

/** A WebSocket to the room on the server, with one binary message for each datagram. */
export class SocketLink implements Link {
  readonly transport = "ws";
  listener?: LinkListener;

  static open(request: RoomRequest): Promise<SocketLink> {
    const url = new URL(`ws?${new URLSearchParams(request)}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    const timeout = setTimeout(() => socket.close(), CONNECT_TIMEOUT_MS);
    return new Promise<SocketLink>((resolve, reject) => {
      socket.onopen = () => resolve(new SocketLink(socket));
      socket.onclose = () => reject(new Error("The server does not answer"));
    }).finally(() => clearTimeout(timeout));
  }

  private constructor(private readonly socket: WebSocket) {
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }: MessageEvent<unknown>) => {
      if (data instanceof ArrayBuffer) this.listener?.receive(new Uint8Array(data));
    };
    socket.onclose = ({ reason }) => this.listener?.closed(reason);
  }

  now(): number {
    return performance.now();
  }

  send(datagram: Uint8Array<ArrayBuffer>): void {
    const { socket } = this;
    if (socket.readyState === socket.OPEN && socket.bufferedAmount < MAX_QUEUED_BYTES) {
      socket.send(datagram);
    }
  }

  congested(): boolean {
    return this.socket.bufferedAmount > CONGESTED_BYTES;
  }

  close(): void {
    this.socket.close();
  }
}
