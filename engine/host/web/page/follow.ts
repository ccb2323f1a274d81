// Keeps up with one server: by polling until it answers, and from then on over a socket.
import { type Counts, countsOf, fetchState, type State } from "./server_state";

const POLL_MS = 8000;
/** A socket is silent while nothing changes, as is one whose server has lost its power. */
const RENEW_MS = 60_000;

export interface Follower {
  present(state: State): void;
  count(counts: Counts): void;
  gone(): void;
}

/** Ends with the socket. A server that has no place for it is not gone, and goes on being polled. */
async function watch(server: URL, follower: Follower): Promise<void> {
  const url = new URL("state/ws", server);
  url.protocol = url.protocol.replace("http", "ws");
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";

  return new Promise((resolve) => {
    let live = false;
    let servers: number | undefined;
    const stop = () => {
      clearTimeout(timer);
      socket.onmessage = socket.onclose = null;
      socket.close();
      resolve();
    };
    let timer = setTimeout(stop, POLL_MS);
    socket.onmessage = ({ data }: MessageEvent<unknown>) => {
      const counts = countsOf(data);
      if (!counts) return stop();
      follower.count(counts);
      // Its network has changed, and only its state says how.
      servers ??= counts.servers;
      if (servers !== counts.servers) return stop();
      if (live) return;
      live = true;
      clearTimeout(timer);
      timer = setTimeout(stop, RENEW_MS);
    };
    socket.onclose = () => {
      if (live) follower.gone();
      stop();
    };
  });
}

/** Never ends. Whatever the server does, it is asked at most once in `POLL_MS`. */
export async function follow(server: URL, follower: Follower): Promise<never> {
  for (;;) {
    const nextPoll = new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const state = await fetchState(server);
    if (state) {
      follower.present(state);
      // A secure page may be refused a plain socket outright.
      await watch(server, follower).catch(console.warn);
    } else {
      follower.gone();
    }
    await nextPoll;
    // A hidden page gets no frames, and so asks nothing.
    await new Promise(requestAnimationFrame);
  }
}
