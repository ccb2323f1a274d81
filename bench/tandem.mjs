// Runs one case on Tandem: `serve` is measured while `bots` holds the clients.
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { TICK_RATE } from "./peers/swarm.mjs";
import { linkOf, start, stop, totalsAt, untilJoined } from "./program.mjs";
import { cpuMs, lastCore, residentMib } from "./usage.mjs";

const JOINING_SECONDS = 20;

async function sample(server, link, game) {
  const totals = await totalsAt(link, game);
  return {
    cpuMs: cpuMs(server.child.pid),
    wallMs: performance.now(),
    ticks: totals.ticks,
    snapshots: totals.snapshots,
    visibleRows: totals.visible_rows,
    bytes: totals.bytes_sent,
  };
}

async function measureWindow(server, link, bots, options) {
  const { game } = options;
  const everyone = options.rooms * options.clients;
  await untilJoined(link, game, everyone, bots, JOINING_SECONDS);
  await sleep((options.warmup / TICK_RATE) * 1000);
  const first = await sample(server, link, game);
  await sleep((options.ticks / TICK_RATE) * 1000);
  const used = await sample(server, link, game);
  if ((await totalsAt(link, game)).players < everyone) throw await bots.failure("did not all stay");

  for (const key in used) used[key] -= first[key];
  return { ...used, ticks: used.ticks / options.rooms, memoryMib: residentMib(server.child.pid) };
}

/** Gives the same counts as peers/clients.mjs. */
export async function measureTandem(program, options) {
  const { game, entities, view, motion, clients, rooms, rtt, transport, warmup, ticks } = options;
  const settings = game === "swarm" ? { entities, view, motion, seats: clients } : {};
  const sets = Object.entries(settings).flatMap(([key, value]) => [
    "--set",
    `${game}.${key}=${value}`,
  ]);
  const server = start(program, ["serve", "--port", 0, "--rtt", rtt, ...sets]);
  let bots;
  try {
    const link = await linkOf(server);
    const count = rooms * clients;
    const seconds = JOINING_SECONDS + Math.ceil((warmup + ticks) / TICK_RATE); // at the most
    const flags = Object.entries({ url: link, game, count, rooms, seconds, transport });
    const words = flags.flatMap(([key, value]) => [`--${key}`, value]);
    bots = start(program, ["bots", "--json", ...words], lastCore());
    const output = text(bots.child.stdout);

    const used = await measureWindow(server, link, bots, options);
    bots.child.kill(); // They leave, and report.
    if (!(await output)) throw await bots.failure("gave no report");
    const { checked, mismatches } = JSON.parse(await output);
    return { ...used, checked, mismatches };
  } finally {
    await stop(bots, server);
  }
}
