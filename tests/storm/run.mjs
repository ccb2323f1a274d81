// ./dev storm: many storms on all cores. See docs/storms.md.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { catchPlantedBugs } from "./planted.mjs";
import { storm } from "./storm.mjs";

const [build, part, count] = process.argv.slice(2);
const RUNS = {
  short: { first: 1, seeds: 10_000, seconds: 20 },
  long: { first: 1_000_001, seeds: 200, seconds: 600 },
};

async function runOnAllCores({ first, seeds, seconds }) {
  const share = Math.ceil(seeds / availableParallelism());
  const starts = Array.from({ length: Math.ceil(seeds / share) }, (_, i) => i * share);
  const began = performance.now();
  const reports = await Promise.all(
    starts.map((start) =>
      storm(
        join(build, "bin/arcade"),
        first + start,
        Math.min(share, seeds - start),
        seconds,
        "inherit",
      ),
    ),
  );
  const sums = {};
  for (const { seeds: run, failures, counts } of reports) {
    for (const [name, value] of Object.entries({
      seeds: run,
      failures: failures.length,
      ...counts,
    })) {
      sums[name] = (sums[name] ?? 0) + value;
    }
  }
  console.table({
    ...sums,
    memory_share: Math.max(...reports.map((report) => report.memory_share)),
    seconds: Math.round((performance.now() - began) / 1000),
  });
  return sums.failures === 0;
}

if (part === "planted") {
  process.exitCode = (await catchPlantedBugs(build)) ? 0 : 1;
} else if (Object.hasOwn(RUNS, part ?? "") && /^([1-9]\d*)?$/.test(count ?? "")) {
  const run = { ...RUNS[part], ...(count && { seeds: Number(count) }) };
  process.exitCode = (await runOnAllCores(run)) ? 0 : 1;
} else {
  console.error("storm: expected short [SEEDS], long [SEEDS] or planted");
  process.exitCode = 2;
}
