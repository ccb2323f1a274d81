// Runs clang-tidy on the given C++ files, on all cores, with the flags of the build in build/.
// A file that passed is not checked again until it, something it includes or the rules change.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const passes = join(root, "build/tidy");
const database = JSON.parse(readFileSync(join(root, "build/compile_commands.json"), "utf8"));

function run(program, args) {
  return new Promise((done) => {
    execFile(program, args, { maxBuffer: 2 ** 30 }, (error, stdout, stderr) => {
      done({ ok: !error, stdout, stderr: stderr || error?.message });
    });
  });
}

/** The words of a compile command, less the compiler and the closing `-o OBJECT -c SOURCE`. */
function flagsOf({ command }) {
  const words = command.match(/(?:\\.|"(?:\\.|[^"\\])*"|[^\s"\\])+/g);
  return words.slice(1, -4).map((word) => word.replace(/\\(.)|"/g, "$1"));
}

/** What the native build does not compile is built for the browser. */
const wasmFlags = [
  "--target=wasm32-wasi",
  "-std=c++20",
  "-fno-exceptions",
  ...readdirSync(join(root, "engine"))
    .flatMap((module) =>
      ["include", "web/include"].map((tail) => join(root, "engine", module, tail)),
    )
    .filter(existsSync)
    .map((folder) => `-I${folder}`),
];

function jobsFor(files) {
  const wanted = new Set(files.map((file) => resolve(file)));
  const jobs = new Map();
  for (const entry of database) {
    if (wanted.has(entry.file)) jobs.set(entry.file, flagsOf(entry));
  }
  for (const file of wanted) {
    if (file.endsWith(".cpp") && !jobs.has(file)) jobs.set(file, wasmFlags);
  }
  return [...jobs].sort(([a], [b]) => statSync(b).size - statSync(a).size);
}

const rules =
  (await run("clang-tidy-19", ["--version"])).stdout + readFileSync(join(root, ".clang-tidy"));

async function check(file, flags) {
  // Comments and macro definitions are kept, because clang-tidy reads both.
  const source = await run("clang++-19", [...flags, "-E", "-C", "-dD", "-w", file]);
  if (!source.ok) return { ok: false, note: "does not compile", output: source.stderr };
  const hash = createHash("sha256").update(rules).update(flags.join(" ")).update(source.stdout);
  const pass = join(passes, hash.digest("hex"));
  if (existsSync(pass)) return { ok: true, note: "unchanged" };

  const began = performance.now();
  const { ok, stdout, stderr } = await run("clang-tidy-19", ["--quiet", file, "--", ...flags]);
  if (ok) writeFileSync(pass, "");
  return {
    ok,
    note: `${Math.round((performance.now() - began) / 1000)} s`,
    output: stdout || stderr,
  };
}

const jobs = jobsFor(process.argv.slice(2));
const queue = jobs.values();
let finished = 0;

async function work() {
  for (const [file, flags] of queue) {
    const { ok, note, output } = await check(file, flags);
    console.log(`[${++finished}/${jobs.length}] ${relative(root, file)} (${note})`);
    if (ok) continue;
    console.log(output);
    process.exitCode = 1;
  }
}

mkdirSync(passes, { recursive: true });
await Promise.all(Array.from({ length: availableParallelism() }, work));
