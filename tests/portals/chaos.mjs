// Bots go through portals between three servers, while those and their database are killed, paused
// and restarted. Then it counts what is left.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { startBots, stateOf, until } from "../browser/harness.js";
import { startPostgres } from "./postgres.mjs";
import { arcade, setting, startNetwork } from "./servers.mjs";

const SERIALS = 2 ** 30;
const OPTIONS = setting({ "planets.bots": 0, "server.drain_seconds": 3 });

/** Every item, wherever it is, against the worlds' own books. It shares no code with the engine. */
export function countExport(text) {
  const serials = [];
  const books = { items: 0, sum: 0 };
  const travellers = [];
  const note = (_key, value) => {
    if (value?.ware && "serial" in value) serials.push(value.serial);
    if (value?.table === "Census") {
      books.items += value.fields.items;
      books.sum += value.fields.serial_sum;
    }
    if (value?.traveller) travellers.push(value.entry);
    return value;
  };
  for (const line of text.trim().split("\n")) JSON.parse(line, note);
  const packs = ({ luggage }) => luggage.filter(({ cargo }) => cargo.name === "Belongings").length;
  return {
    players: travellers.length,
    playersWithTwoPacks: travellers.filter((entry) => packs(entry) > 1).length,
    items: serials.length,
    doubled: serials.length - new Set(serials).size,
    missing: (books.items % SERIALS) - serials.length,
    serialsAgree:
      serials.reduce((sum, serial) => sum + serial, 0) % SERIALS === books.sum % SERIALS,
  };
}

function faultsOf(database, servers) {
  const withServer = (fault) => async (turn) => {
    // Every other time the one with a world, or else it would seldom be.
    const states = await Promise.all(servers.map(stateOf));
    const hasWorld = states.findIndex(
      ({ games }) => games[turn % 4 ? "realm" : "tundra"].rooms.length > 0,
    );
    const index = turn % 2 === 0 && hasWorld >= 0 ? hasWorld : turn % servers.length;
    servers[index] = (await fault(servers[index])) ?? servers[index];
  };
  const pause = (seconds) =>
    withServer(async ({ pid }) => {
      process.kill(pid, "SIGSTOP");
      await sleep(seconds * 1000);
      process.kill(pid, "SIGCONT");
    });
  const restartDatabase = (signal, seconds) => async () => {
    await database.stop(signal);
    await sleep(seconds * 1000);
    await database.start();
  };
  return [
    ["kill -9", withServer((server) => server.restart("SIGKILL"))],
    ["database crash", restartDatabase("SIGQUIT", 0)],
    ["SIGSTOP for 11 s", pause(11)],
    ["drain", withServer((server) => server.restart("SIGTERM"))],
    ["SIGSTOP for 2 s", pause(2)],
    ["database restart of 7 s", restartDatabase("SIGINT", 7)],
    ["kill -9", withServer((server) => server.restart("SIGKILL"))],
  ];
}

/** Goes on until it has had both that many crossings and that many faults. */
export async function runChaos(
  t,
  { bots: count, crossings, faults: fewestFaults, onFault = () => {} },
) {
  const database = await startPostgres(t);
  const servers = await startNetwork(t, database, OPTIONS, OPTIONS, OPTIONS);
  const bots = startBots(
    t,
    "--url",
    servers[0].url,
    "--game",
    "realm",
    "--count",
    `${count}`,
    "--travel",
    "--seconds",
    "7200",
  );
  const soFar = () => Number([...bots.log().matchAll(/(\d+) crossings so far/g)].at(-1)?.[1] ?? 0);
  const everyBotCrosses = (times) => {
    const from = soFar();
    return until(
      `the bots cross again\n${bots.log().slice(-300)}`,
      () => soFar() >= from + times * count,
    );
  };

  const faults = faultsOf(database, servers);
  const struck = {};
  for (let turn = 0; turn < fewestFaults || soFar() < crossings; ++turn) {
    await everyBotCrosses(2);
    const [name, strike] = faults[turn % faults.length];
    onFault(name, soFar());
    await strike(turn);
    struck[name] = (struck[name] ?? 0) + 1;
  }
  await until("every server is well", async () => {
    const answers = await Promise.all(servers.map(({ url }) => fetch(`${url}healthz`)));
    const states = await Promise.all(servers.map(stateOf));
    const seated = states
      .flatMap(({ games }) => Object.values(games))
      .reduce((sum, { totals }) => sum + totals.players - totals.away, 0);
    return answers.every(({ ok }) => ok) && seated === count;
  });
  await everyBotCrosses(2);
  const report = await bots.stop();
  for (const server of servers) await server.stop("SIGINT");

  const check = JSON.parse(arcade("store", "check", "--store", database.url, "--json").stdout);
  const exported = arcade("store", "export", "--store", database.url);
  assert.equal(exported.status, 0, exported.stderr);
  const ownBots = exported.stdout.match(/"key":"player\/bot:/g)?.length ?? 0;
  return {
    report,
    struck,
    check: { ...check, players: check.players - ownBots },
    count: countExport(exported.stdout),
    exported: exported.stdout,
  };
}
