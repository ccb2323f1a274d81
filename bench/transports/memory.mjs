// What a connection adds to the server's resident memory, its share of a room included.
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../../tests/browser/harness.js";
import { serve, startBots, stateAt } from "../../tests/network/programs.mjs";
import { scoped } from "../scope.mjs";
import { residentMib } from "../usage.mjs";

const BOTS = 400;
/** For each connection's history of snapshots to fill. */
const PLAY_MS = 10_000;
const MOST_KIB_OVER_UDP = 100;

async function measure(t, host, transport) {
  console.error(`memory: ${BOTS} bots over ${transport}`);
  const server = await serve(t, host);
  const url = server.urlAt("127.0.0.1");
  const before = residentMib(server.pid);
  const bots = startBots(t, host, { url, transport, count: BOTS });
  await until(
    "all have joined",
    async () => (await stateAt(url)).games.duel.totals.players === BOTS,
  );
  await sleep(PLAY_MS);
  const kib = ((residentMib(server.pid) - before) * 1024) / BOTS;
  const { report } = await bots.leave();
  return [
    {
      what: `${transport}: KiB a connection`,
      value: kib,
      ...(transport === "udp" && { most: MOST_KIB_OVER_UDP }),
    },
    { what: `${transport}: bots on it`, value: report.transports[transport] ?? 0, least: BOTS },
  ];
}

export async function measureMemory(_, network) {
  const figures = [];
  for (const transport of ["udp", "ws"]) {
    figures.push(...(await scoped((t) => measure(t, network.client, transport))));
  }
  return [{ title: `The server's memory with ${BOTS} bots in duel, on loopback`, figures }];
}
