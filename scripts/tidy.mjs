// Runs clang-tidy on the given C++ files, on all cores, with the flags of the build in build/.
// Files that the build compiles together are checked together. What has passed is not checked again
// until it, something it includes or the rules change.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const TIDY = "clang-tidy-22";
const config = join(root, ".clang-tidy");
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

const compiled = new Map(database.map((entry) => [entry.file, flagsOf(entry)]));
const includeFlags = new Set([...compiled.values()].flat().filter((flag) => flag.startsWith("-I")));

const unitOf = new Map();
for (const unit of [...compiled.keys()].filter((file) => file.includes("/Unity/"))) {
  for (const [, file] of readFileSync(unit, "utf8").matchAll(/^#include "(.+)"$/gm))
    unitOf.set(resolve(file), unit);
}

function flagsFor(file) {
  if (compiled.has(file)) return compiled.get(file);
  // A source that the native build does not compile is one of the browser's.
  const kind = file.endsWith(".hpp")
    ? ["-xc++-header"]
    : ["--target=wasm32-wasi", "-fno-exceptions"];
  return [...kind, "-std=c++20", ...includeFlags];
}

const { stdout: version } = await run(TIDY, ["--version"]);
const rules = version + readFileSync(config);
const included = new Set();

/** The file whose existence says that `file` has passed as it now is. */
async function passOf(file) {
  const flags = flagsFor(file);
  // Comments and macro definitions are kept, because clang-tidy reads both.
  const source = await run("clang++-19", [...flags, "-E", "-C", "-dD", "-w", file]);
  for (const [, header] of source.stdout.matchAll(/^# 1 "(.+)" 1$/gm))
    included.add(resolve(header));
  const hash = createHash("sha256").update(rules).update(flags.join(" ")).update(source.stdout);
  return join(passes, hash.update(String(source.ok)).digest("hex"));
}

async function check(file) {
  const pass = await passOf(file);
  if (existsSync(pass)) return;
  const began = performance.now();
  const options = ["--quiet", `--config-file=${config}`, file, "--", ...flagsFor(file)];
  const { ok, stdout, stderr } = await run(TIDY, options);
  console.log(`${relative(root, file)} (${Math.round((performance.now() - began) / 1000)} s)`);
  if (ok) {
    writeFileSync(pass, "");
  } else {
    console.log(stdout || stderr);
    process.exitCode = 1;
  }
}

async function onAllCores(items, each) {
  const queue = items.values();
  const work = async () => {
    for (const item of queue) await each(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

const checkAll = (files) =>
  onAllCores(new Set(files.map((file) => unitOf.get(file) ?? file)), check);

mkdirSync(passes, { recursive: true });
const files = process.argv.slice(2).map((file) => resolve(file));
await checkAll(files.filter((file) => file.endsWith(".cpp")));
// Such as a game's view, which only generated sources include. The outermost go first, and bring in
// most of the rest.
const headers = files.filter((file) => file.endsWith(".hpp"));
const depthOf = (file) => file.split("/").length;
for (const depth of new Set(headers.map(depthOf).sort((a, b) => a - b))) {
  await checkAll(headers.filter((file) => depthOf(file) === depth && !included.has(file)));
}
