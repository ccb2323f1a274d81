// Keeps a page connected. `net/src/client/line.cpp` does the same for a native client.
import type { Link, LinkListener, Progress } from "./link";

const CONNECT_TIMEOUT_MS = 10_000;
const CONGESTED_BYTES = 4096;
/** Beyond this backlog datagrams are dropped, as a network would drop them. */
const MAX_QUEUED_BYTES = 65_536;
const SHORTEST_PAUSE_MS = 125;
const LONGEST_PAUSE_MS = 2000;
/** A data channel that does not work is offered anew, ever less often. */
const SHORTEST_OFFER_INTERVAL_MS = 4000;
const LONGEST_OFFER_INTERVAL_MS = 64_000;

/** The query of the server's route. With no key, it asks for a public room. */
export type RoomRequest = {
  create?: "";
  /** The code of a room that must be open. */
  join?: string;
  /** The code of a room to open if need be. */
  room?: string;
  /** The code of a public room. If that has closed, any will do. */
  back?: string;
};

export const isPublic = ({ create, join, room }: RoomRequest) =>
  (create ?? join ?? room) === undefined;

function dial(request: RoomRequest, timeoutMs: number): Promise<WebSocket> {
  const url = new URL(`ws?${new URLSearchParams(request)}`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  const timeout = setTimeout(() => socket.close(), timeoutMs);
  return new Promise<WebSocket>((resolve, reject) => {
    socket.onopen = () => resolve(socket);
    socket.onclose = () => reject(new Error("The server does not answer"));
  }).finally(() => clearTimeout(timeout));
}

/** A WebSocket whenever the client wants one, and a data channel whenever it plays without. */
export class SocketLink implements Link {
  readonly transport = "ws";
  private listener?: LinkListener;
  private peer?: RTCPeerConnection;
  private channel?: RTCDataChannel;
  private dialling = false;
  private lastDial = 0;
  private pause = 0;
  private nextOffer = 0;
  private offerInterval = 0;

  static async open(request: RoomRequest, datagrams: boolean): Promise<SocketLink> {
    return new SocketLink(await dial(request, CONNECT_TIMEOUT_MS), request, datagrams);
  }

  private constructor(
    private socket: WebSocket,
    private readonly request: RoomRequest,
    private readonly datagrams: boolean,
  ) {}

  start(listener: LinkListener): void {
    this.listener = listener;
    this.use(this.socket);
  }

  maintain({ room, playing, onDatagrams }: Progress): void {
    const now = this.now();
    if (!this.dialling && now >= this.lastDial + this.pause && this.listener?.wantsStream()) {
      void this.redial(room);
    }
    if (!playing || !this.datagrams || (!onDatagrams && now < this.nextOffer)) return;
    const longer = Math.min(2 * this.offerInterval, LONGEST_OFFER_INTERVAL_MS);
    this.offerInterval = Math.max(onDatagrams ? 0 : longer, SHORTEST_OFFER_INTERVAL_MS);
    this.nextOffer = now + this.offerInterval;
    // A browser without WebRTC plays on as it is.
    if (!onDatagrams) this.offer(room).catch(console.warn);
  }

  now(): number {
    return performance.now();
  }

  send(datagram: Uint8Array<ArrayBuffer>, stream: boolean): void {
    const { socket, channel } = this;
    if (stream) {
      if (socket.readyState === socket.OPEN && socket.bufferedAmount < MAX_QUEUED_BYTES) {
        socket.send(datagram);
      }
    } else if (channel?.readyState === "open" && !this.congested(false)) {
      channel.send(datagram);
    }
  }

  congested(stream: boolean): boolean {
    return ((stream ? this.socket : this.channel)?.bufferedAmount ?? 0) > CONGESTED_BYTES;
  }

  close(): void {
    this.listener = undefined;
    this.socket.close();
    this.peer?.close();
  }

  private async redial(room: string): Promise<void> {
    const again = this.now() - this.lastDial < 2 * CONNECT_TIMEOUT_MS;
    // By chance, so that the pages of a restarted server do not all come at once.
    const longer = Math.min(2 * this.pause, LONGEST_PAUSE_MS) + Math.random() * SHORTEST_PAUSE_MS;
    this.pause = again ? longer : SHORTEST_PAUSE_MS;
    this.lastDial = this.now();
    this.dialling = true;
    const request = isPublic(this.request) ? { back: room } : { room };
    // A dial into a network that is down gets no answer, and should not outlast the outage by much.
    const socket = await dial(request, 1500 + 2 * this.pause).catch(() => undefined);
    this.dialling = false;
    if (!socket) return;
    // The old one may have come back to life meanwhile.
    if (!this.listener?.wantsStream()) return socket.close();
    this.socket.close();
    this.use(socket);
  }

  private use(socket: WebSocket): void {
    this.socket = socket;
    this.nextOffer = this.offerInterval = 0;
    socket.onclose = () => socket === this.socket && this.listener?.detach(true);
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
      if (typeof data !== "string") return this.listener?.receive(new Uint8Array(data), true);
      const { sdp } = JSON.parse(data) as { sdp?: string };
      if (sdp) this.peer?.setRemoteDescription({ type: "answer", sdp }).catch(console.warn);
    };
    this.listener?.attach(true);
  }

  private async offer(room: string): Promise<void> {
    const { socket } = this;
    this.peer?.close();
    // The server has a public address, so there is no STUN or TURN server to ask for one.
    const peer = new RTCPeerConnection();
    const options = { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 };
    const channel = peer.createDataChannel("", options);
    this.peer = peer;
    this.channel = channel;
    channel.binaryType = "arraybuffer";
    channel.onopen = () => this.listener?.attach(false);
    channel.onclose = () => channel === this.channel && this.listener?.detach(false);
    channel.onmessage = ({ data }: MessageEvent<ArrayBuffer>) =>
      this.listener?.receive(new Uint8Array(data), false);
    const offer = await peer.createOffer();
    await peer.setLocalDescription(offer);
    socket.send(JSON.stringify({ url: socket.url.split("?")[0], room, sdp: offer.sdp }));
  }
}
