// ./dev bench: measures each case on Tandem and then on a peer. docs/performance.md has the method.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { CASES } from "./cases.mjs";
import { measurePeer } from "./peer.mjs";
import { LAYOUTS } from "./peers/swarm.mjs";
import { figuresOf, tableOf, verdictsOn } from "./report.mjs";
import { measureTandem } from "./tandem.mjs";

const PEERS = {
  colyseus: { name: "Colyseus", npmPackage: "@colyseus/core" },
  nengi: { name: "nengi", npmPackage: "nengi" },
};

const USAGE = `Usage: ./dev bench [options] [cases]

  cases          any of ${Object.keys(CASES).join(", ")} (default: all)
  --peer NAME    colyseus (default) or nengi
  --layout NAME  the peer's schema: fields (default), or hand-tuned as packed or reckon
  --warmup N     ticks between the last join and the window (default 150)
  --ticks N      ticks in the window (default 150)

Prints a table and writes build/bench.json. Exits with 1 if a check or a target fails.`;

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

function readArguments() {
  const word = (fallback) => ({ type: "string", default: fallback });
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      peer: word("colyseus"),
      layout: word("fields"),
      warmup: word("150"),
      ticks: word("150"),
      help: { type: "boolean", short: "h" },
    },
  });
  const oneOf = (known, name) => {
    if (Object.hasOwn(known, name)) return name;
    throw new Error(`'${name}' is not one of ${Object.keys(known).join(", ")}`);
  };
  const count = (key) => {
    if (/^[1-9]\d{0,3}$/.test(values[key])) return Number(values[key]);
    throw new Error(`--${key} takes a whole number from 1 to 9999`);
  };
  return {
    help: values.help,
    names: positionals.length ? positionals.map((name) => oneOf(CASES, name)) : Object.keys(CASES),
    settings: {
      peer: oneOf(PEERS, values.peer),
      layout: oneOf(LAYOUTS, values.layout),
      warmup: count("warmup"),
      ticks: count("ticks"),
    },
  };
}

async function measureCases(names, settings) {
  const results = {};
  for (const [index, name] of names.entries()) {
    const options = { ...CASES[name], ...settings };
    const step = async (engine, measure) => {
      process.stderr.write(`[${index + 1}/${names.length}] ${name} on ${engine}... `);
      const figures = figuresOf(await measure(), options);
      console.error(`${figures.cpuMsPerTick.toFixed(2)} ms a tick`);
      return figures;
    };
    const tandem = await step("Tandem", () => measureTandem(inProject("build/bin/swarm"), options));
    const peer = await step(PEERS[settings.peer].name, () => measurePeer(options));
    results[name] = {
      ...CASES[name],
      tandem,
      peer,
      cpuRatio: peer.cpuMsPerTick / tandem.cpuMsPerTick,
    };
  }
  return results;
}

function describeSetup(settings) {
  const { dependencies } = JSON.parse(readFileSync(inProject("bench/peers/package.json")));
  return {
    ...settings,
    peerVersion: dependencies[PEERS[settings.peer].npmPackage],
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
  const plainColyseus = settings.peer === "colyseus" && settings.layout === "fields";
  const verdicts = names.flatMap((name) => verdictsOn(name, results[name], plainColyseus));
  const setup = describeSetup(settings);
  writeFileSync(
    inProject("build/bench.json"),
    `${JSON.stringify({ setup, results, verdicts }, null, 2)}\n`,
  );

  const peerName = PEERS[settings.peer].name;
  console.log(`\n${tableOf(results, peerName)}\n`);
  console.log(
    `${peerName} ${setup.peerVersion} (${setup.layout}) on Node ${setup.node}; ${setup.cores} cores of ${setup.cpu}.\n`,
  );
  for (const { holds, claim } of verdicts) console.log(`${holds ? "holds " : "FAILS "} ${claim}`);
  return verdicts.every(({ holds }) => holds) ? 0 : 1;
}

process.exitCode = await main().catch((error) => {
  console.error(`\nbench: ${error.message}`);
  return 1;
});
