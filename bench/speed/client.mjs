// ./dev bench speed client: times client.cpp's WebAssembly in V8, which is Chromium's engine too.
import { readFileSync } from "node:fs";
import { atLeast, atMost, note } from "../ledger.mjs";

const WARM_SNAPSHOTS = 500;
const SNAPSHOTS = 1500;

const module = await WebAssembly.compile(readFileSync(process.argv[2]));

/** Gives, for each snapshot, the ms that `work` took and by how much `count` grew meanwhile. */
async function measure(open, work, count) {
  const { exports } = await WebAssembly.instantiate(module, {});
  exports._initialize();
  exports[open]();
  const samples = [];
  for (let i = 0; i < WARM_SNAPSHOTS + SNAPSHOTS; ++i) {
    exports.await_snapshot();
    for (const stage of ["decode", "roll_back"]) {
      const before = exports[count]();
      const began = performance.now();
      exports[stage]();
      const ms = performance.now() - began;
      if (stage === work) samples.push({ ms, count: exports[count]() - before });
    }
  }
  atMost("mismatches", exports.mismatches(), 0);
  return samples.slice(WARM_SNAPSHOTS);
}

const mean = (samples, key) => samples.reduce((sum, each) => sum + each[key], 0) / samples.length;
const slowOne = (samples) =>
  samples.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(samples.length * 0.99)];

console.log("Decoding a view of large, into rows that can be displayed");
// A viewer at the world's edge sees fewer.
const views = (await measure("open_large", "decode", "rows_decoded")).filter((v) => v.count >= 500);
atLeast("rows, mean", mean(views, "count"), 550);
atMost("microseconds, mean", mean(views, "ms") * 1000, 200);
note("microseconds, 99th percentile", slowOne(views) * 1000);

console.log("A rollback in planets, at a round trip of 150 ms");
const rollbacks = await measure("open_planets", "roll_back", "ticks_predicted");
atLeast("ticks replayed, mean", mean(rollbacks, "count"), 30);
atMost("microseconds, mean", mean(rollbacks, "ms") * 1000, 500);
note("microseconds, 99th percentile", slowOne(rollbacks) * 1000);
