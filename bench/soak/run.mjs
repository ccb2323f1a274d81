// ./dev soak: one server, all games, 500 bots, and pests. docs/limits.md gives the method.
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { constants, setPriority, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { atLeast, atMost, note } from "../ledger.mjs";
import { linkOf, monotonicMs, start, stop } from "../program.mjs";
import { cpuMs, residentMib } from "../usage.mjs";
import { Crowd } from "./crowd.mjs";
import { Gaps } from "./gaps.mjs";
import { Pests } from "./pests.mjs";

const [program, length = "30"] = process.argv.slice(2);
const soakMs = Number(length) * 60_000;
if (!(soakMs >= 60_000)) {
  console.error("soak: expected a number of minutes, of at least 1");
  process.exit(2);
}
/** Until parties have begun to come and go. */
const SETTLING_MS = 40_000;
/** Before the pests, and again after them: games grow busier, and a machine's speed drifts. */
const quietMs = soakMs / 20;

// A run of towers grows with each wave. In rooms that lasted, the load would never be steady.
let latestRun;
function newRun(visit) {
  latestRun = `soak-${visit}`;
  return latestRun;
}

/**
 * 476 bots that behave. Every other party plays over UDP. A bot in a match costs three times what
 * one in a world does, and all must fit on two cores beside the server.
 */
const PARTIES = [
  ...Array(2).fill({ game: "duel", count: 16 }),
  ...Array(2).fill({ game: "planets", count: 12 }),
  ...Array(4).fill({ game: "towers", count: 6, room: newRun }),
  ...Array(6).fill({ game: "realm", count: 42 }),
  ...Array(4).fill({ game: "tundra", count: 36 }),
];
const GAMES = [...new Set(PARTIES.map((party) => party.game))];
/** 8 more for each of three vices, in the same rooms. */
const PESTS = [
  { game: "duel", count: 2 },
  { game: "planets", count: 2 },
  { game: "towers", count: 2, room: () => latestRun },
  { game: "realm", count: 2 },
];

const descriptors = (pid) => readdirSync(`/proc/${pid}/fd`).length;
/** The database's files stay open, once a world has needed them. */
const sockets = (pid) =>
  readdirSync(`/proc/${pid}/fd`).filter((fd) => statSync(`/proc/${pid}/fd/${fd}`).isSocket())
    .length;
const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

const [quiet, pestered] = [new Gaps(), new Gaps()];
/** Of the parties that have left since the last line of progress. */
let latest = new Gaps();
/** When each of the first two was being filled. A party's gaps come only once it has left. */
const spells = [];

function onGap(game, when, ms) {
  spells.find(({ from, to }) => when >= from && when < to)?.gaps.add(game, ms);
  latest.add(game, ms);
}

function showProgress(minute, { mib, descriptors }) {
  const gaps = GAMES.map((game) => `${game} ${latest.percentile(game, 0.99) ?? "?"}`).join(", ");
  console.error(`${minute} min: ${mib.toFixed(1)} MiB, ${descriptors} descriptors; p99 ${gaps}`);
  latest = new Gaps();
}

/** Reads the process every two seconds. It throws if that has gone. */
async function watch(pid, gaps, ms) {
  const samples = [];
  const cpuBefore = cpuMs(pid);
  const from = monotonicMs();
  spells.push({ from, to: from + ms, gaps });
  while (monotonicMs() < from + ms) {
    await sleep(2000);
    samples.push({ mib: residentMib(pid), descriptors: descriptors(pid) });
    if (samples.length % 30 === 0) showProgress(samples.length / 30, samples.at(-1));
  }
  return { samples, load: (cpuMs(pid) - cpuBefore) / (monotonicMs() - from) };
}

/** The first third is the warm-up. */
function judgeGrowth(samples, key, what) {
  const sixth = (i) => {
    const part = samples.slice((i * samples.length) / 6, ((i + 1) * samples.length) / 6);
    return median(part.map((sample) => sample[key]));
  };
  note(`${what}, third sixth`, sixth(2));
  atMost(`${what}, last sixth`, sixth(5), sixth(2) * 1.05);
}

async function metricsOf(link) {
  const lines = (await (await fetch(`${link}/metrics`)).text()).split("\n");
  return (name) => lines.filter((line) => line.startsWith(name)).map((line) => line.split(" "));
}

const scratch = mkdtempSync(join(tmpdir(), "tandem-soak-"));
const server = start(program, [
  ...["serve", "--port", 0, "--data", scratch],
  ...["--set", 'server.proxies=["127.0.0.1"]'],
  // Bots that all saw each other would need more than the other core.
  ...["realm", "tundra"].flatMap((world) => ["--set", `${world}.spawn_distance=2000`]),
]);
const link = await linkOf(server);
const { pid } = server.child;
// Real players do not take the server's cores. The bots inherit this.
setPriority(constants.priority.PRIORITY_LOW);
const good = new Crowd({ program, scratch, onGap });
const bad = new Crowd({ program, scratch });
const pests = new Pests(Number(new URL(link).port));
try {
  const idleSockets = sockets(pid);
  for (const [i, party] of PARTIES.entries()) {
    good.keep({ ...party, url: link, transport: i % 2 === 0 ? "udp" : "ws" });
    await sleep(100);
  }
  for (const url of await pests.proxies()) {
    for (const party of PESTS) bad.keep({ ...party, url });
  }
  await sleep(SETTLING_MS);
  const before = await watch(pid, quiet, quietMs);
  pests.begin();
  const { samples, load } = await watch(pid, pestered, soakMs);
  pests.calm();
  const after = await watch(pid, quiet, quietMs);
  await Promise.all([good.leave(), bad.leave()]);
  pests.close();
  await sleep(3000);
  const leftOver = sockets(pid) - idleSockets;
  const metric = await metricsOf(link);

  for (const [name, count] of Object.entries(pests.counts)) note(name, count);
  for (const [name, count] of [...metric("tandem_refusals"), ...metric("tandem_sent_away")]) {
    if (Number(count) > 0) note(name.replace(/^tandem_|_total/g, ""), Number(count));
  }
  note("server's share of a core, quiet", (before.load + after.load) / 2);
  note("server's share of a core, with pests", load);
  note("visits of bots that behave", good.totals.visits);
  atLeast("their checksums", good.totals.checksums, good.totals.visits);
  atMost("their mismatches", good.totals.mismatches, 0);
  atMost("those refused or dropped", good.totals.refused + good.totals.dropped, 0);
  atMost("their parties that failed", good.problems.length, 0);
  const failed = metric("tandem_failed_rooms_total").map(([, count]) => Number(count));
  atMost("failed rooms", Math.max(0, ...failed), 0);
  judgeGrowth(samples, "mib", "resident MiB");
  judgeGrowth(samples, "descriptors", "descriptors");
  atMost("sockets left when all have gone", leftOver, 0);
  for (const game of GAMES) {
    const [usual, worst] = [quiet, pestered].map((gaps) => gaps.percentile(game, 0.99));
    note(`${game}: p99 snapshot gap, quiet, ms`, usual);
    atMost(`${game}: p99 snapshot gap, with pests, ms`, worst, usual * 1.2);
  }
  for (const problem of good.problems.slice(0, 5)) console.error(problem);
} catch (error) {
  console.error((await server.failure("did not last")).message.slice(-4000));
  throw error;
} finally {
  pests.close();
  await Promise.all([good.leave(), bad.leave()]);
  await stop(server);
  rmSync(scratch, { recursive: true });
}
