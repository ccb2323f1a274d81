// ./dev bench portals: crossings, failover and what a network costs. See docs/cluster.md.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serve, startBots, until } from "../../tests/browser/harness.js";
import { runChaos } from "../../tests/portals/chaos.mjs";
import { startPostgres } from "../../tests/portals/postgres.mjs";
import { only, playersAt, setting, startNetwork } from "../../tests/portals/servers.mjs";
import { atLeast, atMost, note } from "../ledger.mjs";
import { scoped } from "../scope.mjs";
import { measureCapacity } from "./capacity.mjs";
import { measureDatabase } from "./database.mjs";

const botsIn = (t, server, count, ...more) =>
  startBots(t, "--url", server.url, "--game", "realm", "--count", `${count}`, ...more);

async function crossing() {
  const apart = [only("realm"), only("tundra"), only("planets", "towers")];
  for (const [what, startServer] of [
    ["one process with SQLite", (t) => serve(t)],
    [
      "three processes with PostgreSQL",
      async (t) => (await startNetwork(t, await startPostgres(t), ...apart))[0],
    ],
  ]) {
    console.log(`From the last snapshot on one side to the first on the other: ${what}`);
    const report = await scoped(async (t) => {
      const bots = botsIn(t, await startServer(t), 40, "--travel");
      await sleep(60_000);
      return bots.stop();
    });
    note("crossings", report.crossings);
    note("ms, median", report.crossing_ms.median);
    atMost("ms, 99th percentile", report.crossing_ms.p99, 300);
  }
}

/** The longest time for which any of the bots had no snapshot. */
function longestGapSeconds(file) {
  const last = new Map();
  let longest = 0;
  for (const line of readFileSync(file, "utf8").trim().split("\n")) {
    const [bot, ms] = line.split(" ").map(Number);
    longest = Math.max(longest, ms - (last.get(bot) ?? ms));
    last.set(bot, ms);
  }
  return longest / 1000;
}

async function failover() {
  const count = 20;
  console.log("Seconds without a snapshot for the last of 20 players, in the worst of three runs");
  for (const signal of ["SIGKILL", "SIGSTOP", "SIGTERM"]) {
    const run = async (t) => {
      const options = setting({ "server.drain_seconds": 1 });
      const [first, ...others] = await startNetwork(
        t,
        await startPostgres(t),
        options,
        options,
        options,
      );
      const file = join(first.data, "arrivals");
      const bots = botsIn(t, first, count, "--arrivals", file);
      await sleep(4000 + 1000 * Math.random());
      process.kill(first.pid, signal);
      await until("they are back", async () =>
        (await Promise.all(others.map((each) => playersAt(each, "realm")))).includes(count),
      );
      await sleep(1000);
      await bots.stop();
      return longestGapSeconds(file);
    };
    atMost(signal, Math.max(await scoped(run), await scoped(run), await scoped(run)), 15);
  }
}

async function chaos() {
  const [bots, crossings] = [100, 10_000];
  console.log(`${bots} bots on three servers, under faults`);
  const onFault = (name, soFar) => console.error(`  after ${soFar} crossings: ${name}`);
  const { report, struck, check, count } = await scoped((t) =>
    runChaos(t, { bots, crossings, faults: 14, onFault }),
  );
  for (const [name, times] of Object.entries(struck)) note(`times: ${name}`, times);
  atLeast("crossings", report.crossings, crossings);
  note("times that a bot began again at home", report.detours);
  atMost("bots that lost their seat for good", report.dropped + report.refused, 0);
  atMost("views that differed from the server's", report.mismatches, 0);
  atMost("problems by store check", check.problems.length, 0);
  atMost("players too many or too few, by store check", Math.abs(check.players - bots), 0);
  atMost("the same, by the count", Math.abs(count.players - bots) + count.playersWithTwoPacks, 0);
  note("items", count.items);
  atMost("items doubled", count.doubled, 0);
  atMost("items lost, or swapped", Math.abs(count.missing) + Number(!count.serialsAgree), 0);
}

const parts = { capacity: measureCapacity, crossing, failover, database: measureDatabase, chaos };
const chosen = process.argv.slice(2);
if (chosen.every((name) => Object.hasOwn(parts, name))) {
  for (const name of chosen.length > 0 ? chosen : Object.keys(parts)) await parts[name]();
} else {
  console.error(`bench portals: the parts are ${Object.keys(parts).join(", ")}`);
  process.exitCode = 2;
}
