// Runs one case on a peer and prints the counts of its window as JSON. This process holds the
// clients, real WebSockets on 127.0.0.1; the server is a child process.
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { lastCore } from "../usage.mjs";
import { Grid, LAYOUTS, World } from "./swarm.mjs";

// The other clients only receive and answer: one process could not decode for all of them.
const DECODERS = 16;

const options = { seed: 1, ...JSON.parse(process.argv[2]) };
const { rooms, clients, entities, view, warmup, ticks } = options;

const server = fork(new URL("server.mjs", import.meta.url), [JSON.stringify(options)], {
  stdio: ["ignore", 2, 2, "ipc"],
});
server.on("exit", (code) => {
  console.error(`the server ended early (${code})`);
  process.exit(1);
});
const [address] = await once(server, "message");
execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", lastCore(), String(process.pid)]);

const peer = await import(`./${options.peer}.mjs`);
const stride = Math.max(1, Math.floor((rooms * clients) / DECODERS));
const decoders = [];
for (let i = 0; i < rooms * clients; i++) {
  const room = Math.floor(i / clients);
  const slot = i % clients;
  const decode = i % stride === 0;
  const decoded = await peer.connect(options, address, room, slot, decode);
  if (decode) decoders.push({ room, slot, decoded });
}
await sleep(500);
server.send("start");
const [used] = await once(server, "message");
await sleep(1500); // for the last snapshots

// Replay the server's worlds here, to count what was visible and check what was decoded.
let visibleRows = 0;
const worlds = Array.from({ length: rooms }, (_, index) => {
  const world = new World(options, options.seed + index);
  const grid = new Grid(entities);
  while (world.tick < warmup + ticks) {
    world.step();
    if (world.tick <= warmup) continue;
    grid.rebuild(world.entities);
    for (const own of world.entities.slice(0, clients)) {
      visibleRows += view ? grid.query(own, view).length : entities;
    }
  }
  return world;
});

const canonical = (list, position) =>
  list
    .map((e) => [...position(e), e.heading, e.health, e.team].join())
    .sort()
    .join(";");
const mismatches = decoders.filter(
  ({ room, slot, decoded }) =>
    canonical(decoded(), (e) => LAYOUTS[options.layout].position(e, worlds[room].tick)) !==
    canonical(worlds[room].visibleTo(slot, view), (e) => [e.x, e.y]),
).length;

console.log(JSON.stringify({ ...used, ticks, visibleRows, checked: decoders.length, mismatches }));
process.exit(0); // The server exits when its channel closes.
