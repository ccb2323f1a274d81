// ./dev soak: one server, all games, 500 bots, and pests. docs/limits.md gives the method.
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { atLeast, atMost, note } from "../ledger.mjs";
import { linkOf, start, stop } from "../program.mjs";
import { cpuMs, residentMib } from "../usage.mjs";
import { Crowd } from "./crowd.mjs";
import { Pests } from "./pests.mjs";

const [program, length = "30"] = process.argv.slice(2);
const soakMs = Number(length) * 60_000;
if (!(soakMs >= 60_000)) {
  console.error("soak: expected a number of minutes, of at least 1");
  process.exit(2);
}
/** Until parties have begun to come and go. */
const SETTLING_MS = 40_000;
const quietMs = soakMs / 10;
const BUCKETS_PER_MS = 10;

/** 476 bots that behave. Every other party plays over UDP. */
const PARTIES = [
  ...Array(3).fill({ game: "duel", count: 20 }),
  ...Array(4).fill({ game: "planets", count: 12 }),
  ...Array(4).fill({ game: "towers", count: 16, room: (visit) => `soak-${visit % 12}` }),
  ...Array(4).fill({ game: "realm", count: 60 }),
  ...Array(2).fill({ game: "tundra", count: 32 }),
];
/** 8 more for each of three vices, in the same rooms. */
const PESTS = [
  { game: "duel", count: 2 },
  { game: "planets", count: 2 },
  { game: "towers", count: 2, room: (visit) => `soak-${visit % 12}` },
  { game: "realm", count: 2 },
];

/** The clock of the bots' arrivals. */
const now = () => Number(process.hrtime.bigint()) / 1e6;

class Phase {
  from = Infinity;
  to = Infinity;
  #gaps = new Map();

  add(game, when, ms) {
    if (when < this.from || when >= this.to) return;
    if (!this.#gaps.has(game)) this.#gaps.set(game, new Uint32Array(10_000 * BUCKETS_PER_MS));
    const counts = this.#gaps.get(game);
    ++counts[Math.min(Math.floor(ms * BUCKETS_PER_MS), counts.length - 1)];
  }

  gapPercentile(game, share) {
    const counts = this.#gaps.get(game);
    let left = share * counts.reduce((sum, count) => sum + count, 0);
    for (const [bucket, count] of counts.entries()) {
      left -= count;
      if (left <= 0) return (bucket + 1) / BUCKETS_PER_MS;
    }
  }
}

const descriptors = (pid) => readdirSync(`/proc/${pid}/fd`).length;
/** The database's files stay open, once a world has needed them. */
const sockets = (pid) =>
  readdirSync(`/proc/${pid}/fd`).filter((fd) => statSync(`/proc/${pid}/fd/${fd}`).isSocket())
    .length;
const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

/** Reads the process every two seconds. It throws if that has gone. */
async function watch(pid, phase, ms) {
  const samples = [];
  const cpuBefore = cpuMs(pid);
  phase.from = now();
  while (now() < phase.from + ms) {
    await sleep(2000);
    samples.push({ mib: residentMib(pid), descriptors: descriptors(pid) });
    if (samples.length % 30 === 0) console.error(`${samples.length / 30} min`, samples.at(-1));
  }
  phase.to = now();
  return { samples, load: (cpuMs(pid) - cpuBefore) / ms };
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
const [quiet, soak] = [new Phase(), new Phase()];
const onGap = (...gap) => {
  for (const phase of [quiet, soak]) phase.add(...gap);
};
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
  const quietRun = await watch(pid, quiet, quietMs);
  pests.begin();
  const { samples, load } = await watch(pid, soak, soakMs);
  pests.calm();
  await Promise.all([good.leave(), bad.leave()]);
  pests.close();
  await sleep(3000);
  const leftOver = sockets(pid) - idleSockets;
  const metric = await metricsOf(link);

  for (const [name, count] of Object.entries(pests.counts)) note(name, count);
  for (const [name, count] of [...metric("tandem_refusals"), ...metric("tandem_sent_away")]) {
    if (Number(count) > 0) note(name.replace(/^tandem_|_total/g, ""), Number(count));
  }
  note("server's share of a core, quiet", quietRun.load);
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
  for (const game of new Set(PARTIES.map((party) => party.game))) {
    const usual = quiet.gapPercentile(game, 0.99);
    note(`${game}: p99 snapshot gap, quiet, ms`, usual);
    atMost(
      `${game}: p99 snapshot gap, with pests, ms`,
      soak.gapPercentile(game, 0.99),
      usual * 1.2,
    );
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
