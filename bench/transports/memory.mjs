// What a connection adds to the server's resident memory, with its share of a room and without.
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../../tests/browser/harness.js";
import { serve, startBots, stateAt } from "../../tests/network/programs.mjs";
import { scoped } from "../scope.mjs";
import { residentMib } from "../usage.mjs";

const BOTS = 400;
const SEATS = 16;
const ROOMS = BOTS / SEATS;
/** For each connection's history of snapshots to fill. */
const PLAY_MS = 10_000;
const MOST_KIB_OVER_UDP = 100;

async function measure(t, host, transport) {
  console.error(`memory: ${BOTS} bots over ${transport}`);
  // The server's own bots fill the free seats, so a room's world is as large with one client.
  const server = await serve(t, host, { set: { "duel.bots": SEATS } });
  const url = server.urlAt("127.0.0.1");
  const parties = [];
  const kibWith = async (count, total) => {
    parties.push(startBots(t, host, { url, transport, count, rooms: ROOMS }));
    await until(
      "all have joined",
      async () => (await stateAt(url)).games.duel.totals.players === total,
    );
    await sleep(PLAY_MS);
    return residentMib(server.pid) * 1024;
  };
  const idle = residentMib(server.pid) * 1024;
  const withRooms = await kibWith(ROOMS, ROOMS);
  const full = await kibWith(BOTS - ROOMS, BOTS);
  const left = await Promise.all(parties.map((bots) => bots.leave()));
  const onIt = left.reduce((sum, { report }) => sum + (report.transports[transport] ?? 0), 0);
  return [
    {
      what: `${transport}: KiB a connection`,
      value: (full - withRooms) / (BOTS - ROOMS),
      ...(transport === "udp" && { most: MOST_KIB_OVER_UDP }),
    },
    { what: `${transport}: with its share of a room`, value: (full - idle) / BOTS },
    { what: `${transport}: bots on it`, value: onIt, least: BOTS },
  ];
}

export async function measureMemory(_, network) {
  const figures = [];
  for (const transport of ["udp", "ws"]) {
    figures.push(...(await scoped((t) => measure(t, network.client, transport))));
  }
  return [{ title: `The server's memory with ${BOTS} bots in duel, on loopback`, figures }];
}
