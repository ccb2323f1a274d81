// ./dev fuzz: runs fuzzers, one on each core, from their corpora. See docs/fuzzing.md.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const here = fileURLToPath(new URL(".", import.meta.url));
const ALL = readdirSync(here).flatMap((file) => file.match(/^(\w+)\.cpp$/)?.[1] ?? []);
/** An input that takes longer or needs more is a finding. */
const LIMITS = ["-timeout=25", "-rss_limit_mb=3000", "-malloc_limit_mb=512"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string" }, keep: { type: "boolean" } },
});
const [build, ...chosen] = positionals;
const seconds = Number(values.seconds ?? 600);
if (!Number.isInteger(seconds) || seconds < 0 || chosen.some((name) => !ALL.includes(name))) {
  console.error(`fuzz: expected [--seconds N] [--keep] and any of: ${ALL.join(" ")}`);
  process.exit(2);
}

/** Its output, and whether it found nothing. */
async function libFuzzer(name, work, flags) {
  const path = join(work, "log");
  const log = openSync(path, "w");
  const options = [...LIMITS, `-artifact_prefix=${work}/`, ...flags];
  const child = spawn(join(build, "fuzz", name), options, { stdio: ["ignore", log, log] });
  const [status] = await once(child, "exit");
  return { clean: status === 0, output: readFileSync(path, "utf8") };
}

/** Packs as few of the inputs as reach every branch that all of them do. */
async function keep(name, work, corpus, archive) {
  const kept = join(work, "kept");
  rmSync(kept, { recursive: true, force: true });
  mkdirSync(kept);
  await libFuzzer(name, work, ["-set_cover_merge=1", "-use_counters=0", kept, corpus]);
  const reproducible = ["--sort=name", "--mtime=@0", "--owner=0", "--group=0", "--numeric-owner"];
  execFileSync("tar", ["-cJf", archive, ...reproducible, "-C", kept, "."]);
}

async function fuzz(name) {
  const work = join(build, "fuzz", `${name}.work`);
  const corpus = join(work, "corpus");
  const archive = join(here, "corpus", `${name}.tar.xz`);
  mkdirSync(corpus, { recursive: true });
  if (existsSync(archive)) execFileSync("tar", ["-xJf", archive, "-C", corpus]);

  // Given files and not a folder, libFuzzer runs each once, and needs no coverage.
  const flags =
    seconds > 0
      ? [
          `--seeds=${corpus}`,
          `-max_total_time=${seconds}`,
          "-entropic_scale_per_exec_time=1",
          corpus,
        ]
      : readdirSync(corpus).map((file) => join(corpus, file));
  if (flags.length === 0) throw new Error(`${archive} is missing`);
  const { clean, output } = await libFuzzer(name, work, flags);
  if (!clean) {
    console.log(`${name}: FOUND SOMETHING\n${output.split("\n").slice(-70).join("\n")}`);
    process.exitCode = 1;
    return;
  }
  const [, runs, branches] = output.match(/#(\d+)\s+DONE\s+cov: (\d+)/) ?? [];
  const extent = runs
    ? `${runs} inputs, ${seconds} s, ${branches} branches`
    : `${flags.length} inputs`;
  console.log(`${name}: nothing found (${extent})`);
  if (values.keep) await keep(name, work, corpus, archive);
}

const queue = (chosen.length > 0 ? chosen : ALL).values();
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (const name of queue) await fuzz(name);
  }),
);
