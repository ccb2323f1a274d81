// Measures a real realm server while 500 bots roam, fight and build all over it.
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "../histogram.mjs";
import { linkOf, start, stop, untilJoined } from "../program.mjs";
import { cpuMs, peakResidentMib } from "../usage.mjs";

export const PLAYERS = 500;
const SERVER_CORE = 0;
const BOTS_CORE = 1;
const JOINING_SECONDS = 30;
const SETTLING_SECONDS = 15;
const SECONDS = 45;
/** Heroes appear in a ring around the hill, on average some 500 tiles apart. */
const SETTINGS = ["realm.spawn_distance=8000", "realm.bots=0", "realm.land_seed=1"];

export function serve(program, folder) {
  const sets = SETTINGS.flatMap((setting) => ["--set", setting]);
  return start(
    program,
    ["serve", "--port", 0, "--data", folder, "--rtt", 100, ...sets],
    SERVER_CORE,
  );
}

async function sample(server, link) {
  const { rooms } = (await (await fetch(`${link}/state`)).json()).games.realm;
  return { ...rooms[0], cpuMs: cpuMs(server.child.pid), wallMs: performance.now() };
}

export async function measureCrowd(program, folder) {
  const server = serve(program, folder);
  let bots;
  try {
    const url = await linkOf(server);
    const seconds = JOINING_SECONDS + SETTLING_SECONDS + SECONDS;
    const flags = ["--url", url, "--game", "realm", "--count", PLAYERS, "--seconds", seconds];
    bots = start(program, ["bots", "--json", ...flags], BOTS_CORE);
    const output = text(bots.child.stdout);
    await untilJoined(url, "realm", PLAYERS, bots, JOINING_SECONDS);
    await sleep(SETTLING_SECONDS * 1000);
    const first = await sample(server, url);
    await sleep(SECONDS * 1000);
    const last = await sample(server, url);
    if (last.players < PLAYERS) throw await bots.failure("did not all stay");
    const memoryMib = peakResidentMib(server.child.pid);
    bots.child.kill(); // They leave, and report.

    const elapsed = (last.wallMs - first.wallMs) / 1000;
    return {
      bots: JSON.parse(await output),
      memoryMib,
      ticksPerSecond: (last.ticks - first.ticks) / elapsed,
      medianTickMs: percentile(first.tick_ms, last.tick_ms, 0.5),
      slowTickMs: percentile(first.tick_ms, last.tick_ms, 0.99),
      corePercent: (last.cpuMs - first.cpuMs) / elapsed / 10,
      loadedChunks: last.store.loaded_chunks,
      loadsPerSecond: (last.store.chunk_loads - first.store.chunk_loads) / elapsed,
      savesPerSecond: (last.store.saves - first.store.saves) / elapsed,
    };
  } finally {
    await stop(bots, server);
  }
}
