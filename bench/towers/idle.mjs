// ./dev bench towers idle: a real server with 1,000 rooms, in each of which one player waits.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { atMost } from "../ledger.mjs";
import { linkOf, start, stop, totalsAt, untilJoined } from "../program.mjs";
import { cpuMs, residentMib } from "../usage.mjs";

const ROOMS = 1000;
const JOINING_SECONDS = 30;
const SETTLING_SECONDS = 5;
const SECONDS = 20;

const program = process.argv[2];
const data = mkdtempSync(join(tmpdir(), "tandem-bench-"));
const server = start(program, ["serve", "--port", 0, "--data", data, "--rtt", 100]);
let bots;
try {
  const url = await linkOf(server);
  const seconds = JOINING_SECONDS + SETTLING_SECONDS + SECONDS;
  const flags = Object.entries({ url, game: "towers", count: ROOMS, rooms: ROOMS, seconds });
  bots = start(program, [
    "bots",
    "--idle",
    ...flags.flatMap(([key, value]) => [`--${key}`, value]),
  ]);
  await untilJoined(url, "towers", ROOMS, bots, JOINING_SECONDS);
  await sleep(SETTLING_SECONDS * 1000);

  const first = await totalsAt(url, "towers");
  const [cpuBefore, began] = [cpuMs(server.child.pid), performance.now()];
  await sleep(SECONDS * 1000);
  const [cpu, elapsed] = [cpuMs(server.child.pid) - cpuBefore, performance.now() - began];
  const last = await totalsAt(url, "towers");
  if (last.players !== ROOMS || last.rooms !== ROOMS) throw await bots.failure("did not all stay");

  console.log("1,000 rooms with one player waiting in each, at a 100 ms round trip");
  atMost("MiB, whole process", residentMib(server.child.pid), 100);
  atMost("% of a core, whole process", (100 * cpu) / elapsed, 5);
  const snapshots = last.snapshots - first.snapshots;
  atMost("snapshots a second to each", snapshots / ROOMS / (elapsed / 1000), 2);
} finally {
  await stop(bots, server);
  rmSync(data, { recursive: true });
}
