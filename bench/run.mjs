// ./dev bench: measures each case on Tandem and on its peers. docs/performance.md has the method.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { CASES, PEERS } from "./cases.mjs";
import { chartOf } from "./chart.mjs";
import { measurePeer } from "./peer.mjs";
import { figuresOf, medianOf, nameOf, tableOf, verdictsOn } from "./report.mjs";
import { measureTandem } from "./tandem.mjs";

const USAGE = `Usage: ./dev bench [options] [cases]

  cases        any of these (default: all, which takes 20 minutes)
               ${Object.keys(CASES).join(", ")}
  --runs N     of Tandem and Colyseus, where their CPU is compared (default 5)
  --warmup N   ticks between the last join and the window (default 150)
  --ticks N    ticks in the window (default 150)
  --alone      leave the peers out

Prints a table, and writes build/bench.json and build/bench.svg. Exits with 1 if a check or a
target fails.`;

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

function readArguments() {
  const word = (fallback) => ({ type: "string", default: fallback });
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      runs: word("5"),
      warmup: word("150"),
      ticks: word("150"),
      alone: { type: "boolean", default: false },
      help: { type: "boolean", short: "h" },
    },
  });
  const unknown = positionals.find((name) => !Object.hasOwn(CASES, name));
  if (unknown) throw new Error(`'${unknown}' is not one of ${Object.keys(CASES).join(", ")}`);
  const count = (key) => {
    if (/^[1-9]\d{0,3}$/.test(values[key])) return Number(values[key]);
    throw new Error(`--${key} takes a whole number from 1 to 9999`);
  };
  return {
    help: values.help,
    names: positionals.length ? positionals : Object.keys(CASES),
    settings: {
      runs: count("runs"),
      warmup: count("warmup"),
      ticks: count("ticks"),
      alone: values.alone,
    },
  };
}

/** Engines take turns, as the speed of a machine drifts. */
function scheduleOf(name, { runs, alone }) {
  const { peers, cpuRatioAtLeast } = CASES[name];
  const engines = ["tandem", ...(alone ? [] : peers)];
  const again = cpuRatioAtLeast ? Array(runs - 1).fill(engines.slice(0, 2)) : [];
  return [...engines, ...again.flat()].map((engine) => ({ name, engine }));
}

function measure(engine, options) {
  if (engine === "tandem") return measureTandem(inProject(`build/bin/${options.game}`), options);
  const [warmup, ticks] = [options.warmup, options.ticks].map((asked) =>
    Math.min(asked, options.mostPeerTicks ?? asked),
  );
  return measurePeer({ ...options, ...PEERS[engine], warmup, ticks });
}

/** Gives case name to engine to figures. */
async function measureCases(names, settings) {
  const schedule = names.flatMap((name) => scheduleOf(name, settings));
  const runs = {};
  for (const [index, { name, engine }] of schedule.entries()) {
    process.stderr.write(`[${index + 1}/${schedule.length}] ${name} on ${nameOf(engine)}... `);
    const options = { ...CASES[name], ...settings };
    const figures = figuresOf(await measure(engine, options), options);
    console.error(`${figures.cpuMsPerTick.toFixed(2)} ms a tick`);
    runs[name] ??= {};
    runs[name][engine] = [...(runs[name][engine] ?? []), figures];
  }
  for (const engines of Object.values(runs)) {
    for (const engine in engines) engines[engine] = medianOf(engines[engine]);
  }
  return runs;
}

function describeSetup(settings) {
  const { dependencies } = JSON.parse(readFileSync(inProject("bench/peers/package.json")));
  return {
    ...settings,
    colyseus: dependencies["@colyseus/core"],
    nengi: dependencies.nengi,
    node: process.version,
    cpu: cpus()[0].model,
    cores: availableParallelism(),
  };
}

async function main() {
  let asked;
  try {
    asked = readArguments();
  } catch (error) {
    console.error(`bench: ${error.message}`);
    return 2;
  }
  const { help, names, settings } = asked;
  if (help) {
    console.log(USAGE);
    return 0;
  }

  const results = await measureCases(names, settings);
  const verdicts = names.flatMap((name) => verdictsOn(name, results[name]));
  const setup = describeSetup(settings);
  const json = JSON.stringify({ setup, results, verdicts }, null, 2);
  writeFileSync(inProject("build/bench.json"), `${json}\n`);
  writeFileSync(inProject("build/bench.svg"), chartOf(results));

  console.log(`\n${tableOf(results)}\n`);
  const peers = `Colyseus ${setup.colyseus} and nengi ${setup.nengi} on Node ${setup.node}`;
  console.log(`${peers}; ${setup.cores} cores of ${setup.cpu}.\n`);
  for (const { holds, claim } of verdicts) console.log(`${holds ? "holds " : "FAILS "} ${claim}`);
  return verdicts.every(({ holds }) => holds) ? 0 : 1;
}

process.exitCode = await main().catch((error) => {
  console.error(`\nbench: ${error.message}`);
  return 1;
});
