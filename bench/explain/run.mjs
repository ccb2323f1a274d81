// ./dev bench explain: what explaining finds in the games, and what it and replays cost. See
// docs/debugging.md and docs/replays.md.
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { verifyInWasm } from "../../tests/browser/replay_module.js";
import { atLeast, atMost, note } from "../ledger.mjs";
import { linkOf, start, stop } from "../program.mjs";
import { measureCpu } from "./cost.mjs";
import { BAD_LINK, run, sim } from "./sim.mjs";

const [binaries, ...chosen] = process.argv.slice(2);
const arcade = join(binaries, "arcade");
const scratch = mkdtempSync(join(tmpdir(), "tandem-bench-"));

const CLIENTS = 4;
const MOST_PATTERNS = 6;

async function causes() {
  const minutes = 60;
  for (const game of ["duel", "planets", "towers", "realm"]) {
    console.log(`An hour of ${game}: ${CLIENTS} clients, 150 ms, 5% loss, every miss explained`);
    const patterns = new Map();
    const onLog = ({ kind, cause, table, field, rule, other }) => {
      if (kind !== "own") return;
      const pattern = [cause, `${table} ${field.replace(/[.[].*/, "")}`, rule, other].join(", ");
      patterns.set(pattern, (patterns.get(pattern) ?? 0) + 1);
    };
    const flags = [
      "--clients",
      CLIENTS,
      "--seconds",
      60 * minutes,
      "--explain",
      "--check-determinism",
    ];
    const report = await sim(arcade, game, [...flags, ...BAD_LINK], onLog);
    const rate = (count) => count / minutes / CLIENTS;
    note("own corrections a player-minute", rate(report.corrections));
    for (const [cause, count] of Object.entries(report.causes)) note(`  ${cause}`, rate(count));
    const ranked = [...patterns].sort(([, a], [, b]) => b - a);
    for (const [pattern, count] of ranked.slice(0, MOST_PATTERNS))
      note(`    ${pattern}`, rate(count));
    note("corrections of others' rows, the same", rate(report.other_corrections));

    const counts = [report.causes, report.other_causes].flatMap(Object.entries);
    const total = (wanted) =>
      counts.reduce((sum, [cause, count]) => sum + (!wanted || cause === wanted ? count : 0), 0);
    note("misses explained", total());
    atMost("nondeterminism", total("nondeterminism") + report.nondeterministic_rules.length, 0);
    atMost("% unknown", (100 * total("unknown")) / Math.max(total(), 1), 2);
  }
}

async function timed(work) {
  const began = performance.now();
  const result = await work();
  return [result, (performance.now() - began) / 1000];
}

async function replay() {
  const seconds = 600;
  const clients = 16;
  console.log(`Ten minutes of planets with ${clients} clients, recorded whole`);
  const file = join(scratch, "planets.replay");
  const played = await sim(arcade, "planets", [
    "--clients",
    clients,
    "--seconds",
    seconds,
    "--record",
    file,
    ...BAD_LINK,
  ]);
  atMost("MB", statSync(file).size / 1e6, 2);
  const [native, nativeSeconds] = await timed(() => run(arcade, ["replay", file]));
  atMost("native hashes that differ", Number(native.state_hash !== played.state_hash), 0);
  atLeast("times faster than it was played", seconds / nativeSeconds, 100);

  const server = start(arcade, ["serve", "--port", 0, "--data", scratch]);
  const module = await (await fetch(`${await linkOf(server)}/planets/replay.wasm`)).arrayBuffer();
  await stop(server);
  const [wasm, wasmSeconds] = await timed(() => verifyInWasm(module, readFileSync(file)));
  atMost(
    "WebAssembly's hashes that differ",
    Number(wasm.fault !== "" || wasm.state_hash !== played.state_hash),
    0,
  );
  note("times faster, in WebAssembly", seconds / wasmSeconds);
}

async function bandwidth() {
  console.log("Bytes both ways with explaining on, against off: ten minutes at 150 ms and 5% loss");
  for (const [program, game] of [
    [join(binaries, "swarm"), "swarm"],
    [arcade, "planets"],
    [arcade, "realm"],
  ]) {
    const bytes = async (...more) => {
      const report = await sim(program, game, [
        "--clients",
        8,
        "--seconds",
        600,
        ...BAD_LINK,
        ...more,
      ]);
      return report.bytes_down_per_client_s + report.bytes_up_per_client_s;
    };
    atMost(
      `% more, ${game}`,
      100 * ((await bytes()) / (await bytes("--set", `${game}.memory_seconds=0`)) - 1),
      3,
    );
  }
}

const parts = { causes, replay, bandwidth, cpu: () => measureCpu(binaries, scratch) };
try {
  if (chosen.every((name) => Object.hasOwn(parts, name))) {
    for (const name of chosen.length > 0 ? chosen : Object.keys(parts)) await parts[name]();
  } else {
    console.error("bench explain: the parts are causes, replay, bandwidth and cpu");
    process.exitCode = 2;
  }
} finally {
  rmSync(scratch, { recursive: true });
}
