// How much one core holds over sockets: the load is raised until ticks end late.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { programAt } from "../../tests/browser/harness.js";
import { setting } from "../../tests/portals/servers.mjs";
import { percentile } from "../histogram.mjs";
import { note } from "../ledger.mjs";
import { linkOf, start, stop, totalsAt, untilJoined } from "../program.mjs";
import { cpuMs } from "../usage.mjs";

const SERVER_CORE = 0;
const BOTS_CORE = 1;
const SETTLING_SECONDS = 8;
const SECONDS = 15;
/** Beyond this the clients' core is the limit, and the server's figures mean little. */
const SATURATED_PERCENT = 97;

const LOADS = [
  {
    what: "planets matches of 16 clients",
    game: "planets",
    budgetMs: 1000 / 200,
    steps: [5, 10, 15, 20, 25, 30, 40],
    bots: (rooms) => ["--count", 16 * rooms, "--rooms", rooms],
  },
  {
    what: "planets matches of 4 clients and 12 of the server's bots",
    game: "planets",
    budgetMs: 1000 / 200,
    steps: [20, 40, 60, 80, 100, 120],
    bots: (rooms) => ["--count", 4 * rooms, "--rooms", rooms],
  },
  {
    what: "realm players, far apart",
    game: "realm",
    budgetMs: 1000 / 20,
    steps: [500, 750, 1000, 1250],
    bots: (players) => ["--count", players],
    options: setting({ "realm.spawn_distance": 8000, "realm.bots": 0, "realm.seats": 4000 }),
  },
];

async function measure({ game, bots: flagsFor, options = [] }, size) {
  const folder = mkdtempSync(join(tmpdir(), "tandem-bench-"));
  const server = start(
    programAt("arcade"),
    ["serve", "--port", 0, "--data", folder, ...options],
    SERVER_CORE,
  );
  let bots;
  try {
    const url = await linkOf(server);
    const flags = flagsFor(size);
    bots = start(
      programAt("arcade"),
      ["bots", "--url", url, "--game", game, "--seconds", 600, ...flags],
      BOTS_CORE,
    );
    await untilJoined(url, game, flags[1], bots, 30);
    const sample = async () => ({
      done: (await totalsAt(url, game)).tick_done_ms,
      cpu: [server, bots].map(({ child }) => cpuMs(child.pid)),
      at: performance.now(),
    });
    await sleep(SETTLING_SECONDS * 1000);
    const first = await sample();
    await sleep(SECONDS * 1000);
    const last = await sample();
    const [serverPercent, botsPercent] = last.cpu.map(
      (ms, i) => (100 * (ms - first.cpu[i])) / (last.at - first.at),
    );
    return { doneMs: percentile(first.done, last.done, 0.99), serverPercent, botsPercent };
  } finally {
    await stop(bots, server);
    rmSync(folder, { recursive: true });
  }
}

export async function measureCapacity() {
  for (const load of LOADS) {
    console.log(`One core: ${load.what}. A tick is to end within ${load.budgetMs} ms of being due`);
    let held = 0;
    for (const size of load.steps) {
      const { doneMs, serverPercent, botsPercent } = await measure(load, size);
      note(`${size}: ms from due to done, 99th percentile`, doneMs);
      note("  % of the server's core", serverPercent);
      note("  % of the clients' core", botsPercent);
      if (doneMs > load.budgetMs || botsPercent > SATURATED_PERCENT) break;
      held = size;
    }
    note("the most that held", held);
  }
}
