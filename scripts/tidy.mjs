// Runs clang-tidy on the given C++ files, on all cores, with the flags of the build in build/.
// A file that passed is not checked again until it, something it includes or the rules change.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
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

const compiled = new Map(database.map((entry) => [entry.file, flagsOf(entry)]));
const includeFlags = new Set([...compiled.values()].flat().filter((flag) => flag.startsWith("-I")));

function flagsFor(file) {
  if (compiled.has(file)) return compiled.get(file);
  // A source that the native build does not compile is one of the browser's.
  const kind = file.endsWith(".hpp")
    ? ["-xc++-header"]
    : ["--target=wasm32-wasi", "-fno-exceptions"];
  return [...kind, "-std=c++20", ...includeFlags];
}

const { stdout: version } = await run("clang-tidy-19", ["--version"]);
const rules = version + readFileSync(join(root, ".clang-tidy"));
const included = new Set();

async function check(file) {
  const flags = flagsFor(file);
  // Comments and macro definitions are kept, because clang-tidy reads both.
  const source = await run("clang++-19", [...flags, "-E", "-C", "-dD", "-w", file]);
  if (!source.ok) return { ok: false, note: "does not compile", output: source.stderr };
  for (const [, header] of source.stdout.matchAll(/^# 1 "(.+)" 1$/gm))
    included.add(resolve(header));
  const hash = createHash("sha256").update(rules).update(flags.join(" ")).update(source.stdout);
  const pass = join(passes, hash.digest("hex"));
  if (existsSync(pass)) return { ok: true, note: "unchanged" };

  const began = performance.now();
  const { ok, stdout, stderr } = await run("clang-tidy-19", ["--quiet", file, "--", ...flags]);
  if (ok) writeFileSync(pass, "");
  const seconds = Math.round((performance.now() - began) / 1000);
  return { ok, note: `${seconds} s`, output: stdout || stderr };
}

async function checkAll(files) {
  const queue = files.values();
  let finished = 0;
  const work = async () => {
    for (const file of queue) {
      const { ok, note, output } = await check(file);
      console.log(`[${++finished}/${files.length}] ${relative(root, file)} (${note})`);
      if (ok) continue;
      console.log(output);
      process.exitCode = 1;
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

mkdirSync(passes, { recursive: true });
const files = process.argv.slice(2).map((file) => resolve(file));
await checkAll(files.filter((file) => file.endsWith(".cpp")));
// Such as a game's view, which only generated sources include.
await checkAll(files.filter((file) => file.endsWith(".hpp") && !included.has(file)));
