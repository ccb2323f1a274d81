// ./dev bench realm: a crowd spread out, a crowd on the hill, and a large store. See docs/realm.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { atLeast, atMost, note } from "../ledger.mjs";
import { start } from "../program.mjs";
import { measureCrowd, PLAYERS } from "./crowd.mjs";
import { fillFolder, sampleWorld, startUpMs } from "./stored.mjs";

const [program, ...chosen] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "tandem-bench-"));

async function spread() {
  console.log(`${PLAYERS} players spread out, over sockets at a 100 ms round trip`);
  const crowd = await measureCrowd(program, join(scratch, "spread"));
  note("chunks loaded", crowd.loadedChunks);
  note("chunks loaded or made a second", crowd.loadsPerSecond);
  atLeast("saves a second", crowd.savesPerSecond, 0.9);
  atLeast("ticks a second", crowd.ticksPerSecond, 19.9);
  note("ms a tick, median", crowd.medianTickMs);
  atMost("ms a tick, 99th percentile", crowd.slowTickMs, 15);
  atMost("% of a core, all threads", crowd.corePercent, 100);
  atMost("MiB at most, whole process", crowd.memoryMib, 200);
  note("kB/s down, mean client", crowd.bots.bytes_down_per_client_s / 1000);
  atMost("kB/s down, busiest client", crowd.bots.busiest_bytes_down_s / 1000, 2);
  atMost("failed checksums", crowd.bots.mismatches, 0);
}

async function hill() {
  console.log("200 players on one hill, on the rig at a 100 ms round trip");
  const flags = ["--game", "realm", "--clients", 200, "--seconds", 40, "--rtt", 100];
  const sim = start(program, ["sim", "--json", ...flags, "--set", "realm.bots=0"]);
  const report = JSON.parse(await text(sim.child.stdout));
  note("rows in view", report.visible_rows);
  note("kB/s down, mean client", report.bytes_down_per_client_s / 1000);
  atMost("kB/s down, busiest client", report.busiest_bytes_down_s / 1000, 16);
  atMost("failed checksums", report.mismatches, 0);
}

async function stored() {
  const sample = await sampleWorld(program, join(scratch, "sample"));
  const runs = [];
  for (const chunks of [20_000, 200_000]) {
    const folder = join(scratch, String(chunks));
    await fillFolder(program, folder, sample, chunks);
    const startUp = await startUpMs(program, folder);
    runs.push({ startUp, ...(await measureCrowd(program, folder)) });
  }
  console.log("The spread crowd with 20,000 chunks already stored, and with 200,000");
  const compare = (what, key, slack) => {
    note(`${what}, fewer`, runs[0][key]);
    atMost(`${what}, more`, runs[1][key], runs[0][key] * slack);
  };
  // The slack is what one run differs from the next by.
  compare("ms to start", "startUp", 1.5);
  compare("ms a tick, median", "medianTickMs", 1.5);
  compare("ms a tick, 99th percentile", "slowTickMs", 1.5);
  compare("MiB at most", "memoryMib", 1.1);
}

const parts = { spread, hill, stored };
try {
  if (chosen.every((name) => Object.hasOwn(parts, name))) {
    for (const name of chosen.length > 0 ? chosen : Object.keys(parts)) await parts[name]();
  } else {
    console.error("bench realm: the parts are spread, hill and stored");
    process.exitCode = 2;
  }
} finally {
  rmSync(scratch, { recursive: true });
}
