// The cases of `./dev bench`, who runs each beside Tandem, and what Tandem must reach.

/** Ratios are against `colyseus`. A `layout` other than `fields` is a schema tuned by hand. */
export const PEERS = {
  colyseus: { name: "Colyseus", peer: "colyseus", layout: "fields" },
  nengi: { name: "nengi", peer: "nengi", layout: "fields" },
  colyseusReckon: { name: "Colyseus, dead reckoning", peer: "colyseus", layout: "reckon" },
  nengiReckon: { name: "nengi, dead reckoning", peer: "nengi", layout: "reckon" },
  nengiPacked: { name: "nengi, packed", peer: "nengi", layout: "packed" },
};

const plain = ["colyseus", "nengi"];

/** `entities` and `clients` are per room. `view` is half the side of a view; 0 shows everything. */
const swarm = (entities, clients, view, more) => ({
  game: "swarm",
  entities,
  clients,
  view,
  rooms: 1,
  motion: "straight",
  rtt: 0,
  transport: "ws",
  peers: [],
  ...more,
});
const medium = (more) => swarm(2000, 100, 512, more);

export const CASES = {
  open: swarm(1000, 16, 0, { peers: plain, cpuRatioAtLeast: 8 }),
  medium: medium({
    peers: [...plain, "colyseusReckon", "nengiReckon"],
    cpuRatioAtLeast: 10,
    bitsAtMost: 7,
  }),
  // A peer takes some 350 ms a tick here, so its warm-up and its window still last 10 s each.
  large: swarm(10000, 500, 512, {
    peers: plain,
    mostPeerTicks: 30,
    cpuRatioAtLeast: 30,
    mibAtMost: 60,
  }),
  rooms: swarm(50, 4, 0, { rooms: 200, peers: plain, cpuRatioAtLeast: 3 }),
  curve: medium({ motion: "curve", peers: [...plain, "nengiPacked"], bitsAtMost: 13 }),
  "medium-100ms": medium({ rtt: 100, bitsAtMost: 13 }),
  "curve-100ms": medium({ motion: "curve", rtt: 100, bitsAtMost: 20 }),
  "medium-100ms-udp": medium({ rtt: 100, transport: "udp" }),
  "curve-100ms-udp": medium({ motion: "curve", rtt: 100, transport: "udp" }),
  bodies: {
    game: "tumble",
    clients: 4,
    rooms: 1,
    rtt: 0,
    transport: "ws",
    peers: [],
    bitsAtMost: 24,
  },
};
