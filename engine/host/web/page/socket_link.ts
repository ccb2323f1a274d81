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
/** Servers whose directories disagree must not pass a page round for ever. */
const MOST_REFERRALS = 4;
/** After these have failed, it asks first whether the server is there. */
const BLIND_DIALS = 3;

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

/** What a server says as text: see `signalling.hpp` and `referral.hpp`. */
interface Told {
  sdp?: string;
  go?: string;
  servers?: string[];
}

/** A game's folder, on the server that `home` is on unless another is named. */
function folderOn(server: string, home: URL): URL {
  return new URL(server ? `${server}/${home.pathname.split("/").at(-2)}/` : ".", home);
}

/** `placed` says that another server has chosen this one. */
function dial(
  folder: URL,
  request: RoomRequest & { placed?: "" },
  timeoutMs: number,
): Promise<WebSocket> {
  const url = new URL(`ws?${new URLSearchParams(request)}`, folder);
  url.protocol = url.protocol.replace("http", "ws");
  let timeout = 0;
  return new Promise<WebSocket>((resolve, reject) => {
    // It throws if a secure page is sent to a plain server.
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    timeout = setTimeout(() => socket.close(), timeoutMs);
    socket.onopen = () => resolve(socket);
    socket.onclose = () => reject(new Error("The server does not answer"));
  }).finally(() => clearTimeout(timeout));
}

/** Browsers put off a WebSocket by up to a minute after others have failed, but not a request. */
function answers(folder: URL, timeoutMs: number): Promise<boolean> {
  const options = { method: "HEAD", signal: AbortSignal.timeout(timeoutMs) };
  return fetch(new URL("../state", folder), options).then(
    ({ ok }) => ok,
    () => false,
  );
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
  private server = "";
  /** Those to try in turn while it does not get back into play. */
  private servers: string[] = [];
  private dials = 0;
  private referrals = 0;

  /** `home` is any address in the game's folder. */
  static async open(home: URL, request: RoomRequest, datagrams: boolean): Promise<SocketLink> {
    return new SocketLink(home, await dial(home, request, CONNECT_TIMEOUT_MS), request, datagrams);
  }

  private constructor(
    private readonly home: URL,
    private socket: WebSocket,
    private request: RoomRequest,
    private readonly datagrams: boolean,
  ) {}

  start(listener: LinkListener): void {
    this.listener = listener;
    this.use(this.socket);
  }

  maintain({ room, playing, onDatagrams }: Progress): void {
    const now = this.now();
    if (playing && !this.listener?.wantsStream()) this.dials = 0;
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
    this.request = isPublic(this.request) ? { back: room } : { room };
    this.referrals = 0;
    if (this.dials > 0)
      this.server = this.servers[(this.dials - 1) % this.servers.length] ?? this.server;
    this.dials++;
    // A dial into a network that is down gets no answer, and should not outlast the outage by much.
    await this.connect(this.request, 1500 + 2 * this.pause);
  }

  private follow(server: string): void {
    this.server = server;
    // A client that has had no seat would give up if it were told that this one has closed.
    this.socket.onclose = null;
    void this.connect({ ...this.request, placed: "" }, CONNECT_TIMEOUT_MS / 2, true);
  }

  private async connect(
    request: RoomRequest & { placed?: "" },
    timeoutMs: number,
    referred = false,
  ): Promise<void> {
    this.dialling = true;
    const folder = folderOn(this.server, this.home);
    const hopeful = referred || this.dials <= BLIND_DIALS || (await answers(folder, timeoutMs));
    const socket = hopeful && (await dial(folder, request, timeoutMs).catch(() => undefined));
    this.dialling = false;
    if (!socket) return referred ? this.listener?.detach(true) : this.listener?.wake();
    // The old one may have come back to life meanwhile.
    if (!this.listener || !(referred || this.listener.wantsStream())) return socket.close();
    this.socket.close();
    this.use(socket);
  }

  private use(socket: WebSocket): void {
    this.socket = socket;
    this.nextOffer = this.offerInterval = 0;
    socket.onclose = () => socket === this.socket && this.listener?.detach(true);
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
      if (typeof data !== "string") return this.listener?.receive(new Uint8Array(data), true);
      const { sdp, go, servers } = JSON.parse(data) as Told;
      if (servers) this.servers = [...servers, this.server];
      if (go && ++this.referrals <= MOST_REFERRALS) this.follow(go);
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
