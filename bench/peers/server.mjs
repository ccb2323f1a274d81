// The measured process: a peer's server. clients.mjs forks it.
import { cpuMs, residentMib } from "../usage.mjs";
import { World } from "./swarm.mjs";

const options = JSON.parse(process.argv[2]);
const { rooms, warmup, ticks } = options;
process.on("disconnect", () => process.exit());

const counters = { bytes: 0, snapshots: 0, inputs: 0 };
const sample = () => ({ ...counters, cpuMs: cpuMs(process.pid), wallMs: performance.now() });
let started = false;
let roomTicks = 0;
let first;

function report() {
  const used = sample();
  for (const key in used) used[key] -= first[key];
  process.send({ ...used, memoryMib: residentMib(process.pid) });
}

/** A peer calls the function returned here from each room's own timer. */
function makeTicker(index, bindRoom) {
  const world = new World(options, options.seed + index);
  const room = bindRoom(world);
  return () => {
    if (!started) return room.encodeSend();
    if (world.tick === warmup + ticks) return;
    counters.inputs += room.readInputs();
    world.step();
    room.write();
    if (options.view) room.interest();
    room.encodeSend();
    roomTicks++;
    if (roomTicks === warmup * rooms) first = sample();
    if (roomTicks === (warmup + ticks) * rooms) report();
  };
}

function countSend(data) {
  counters.bytes += data.byteLength;
  counters.snapshots++;
}

const peer = await import(`./${options.peer}.mjs`);
const address = await peer.serve(options, makeTicker, countSend);
process.on("message", () => {
  started = true;
});
process.send(address);
