// Starts Xvfb and the shipped desktop client, and stops them when the test ends. It needs no npm
// package.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** Only a failing test waits this long. Software rendering on a busy machine is very slow. */
const PATIENCE_MS = 60_000;

export const binDir =
  process.env.TANDEM_BIN_DIR ?? fileURLToPath(new URL("../../build/bin", import.meta.url));

/** Waits until `check` gives something truthy, and gives that. */
export async function until(what, check) {
  for (const began = Date.now(); Date.now() - began < PATIENCE_MS; await sleep(50)) {
    const result = await check();
    if (result) return result;
  }
  assert.fail(`Gave up waiting until ${what}`);
}

export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "tandem-desktop-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A child whose output is kept. `closed` gives its exit status. */
export function start(t, program, args, env = process.env, lastSignal = "SIGKILL") {
  const child = spawn(program, args, { env });
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) child[name].on("data", (text) => (output[name] += text));
  const closed = once(child, "close").then(([status]) => status);
  t.after(async () => {
    child.kill(lastSignal);
    await closed;
  });
  const alive = () => assert.equal(child.exitCode ?? child.signalCode, null, output.stderr);
  return { child, output, closed, alive };
}

/** Gives the value for DISPLAY. */
export async function startDisplay(t) {
  const args = "-displayfd 1 -screen 0 1600x1200x24 -dpi 96 -nolisten tcp -noreset".split(" ");
  const { output, alive } = start(t, "Xvfb", args, process.env, "SIGTERM");
  return until("Xvfb is ready", () => {
    alive();
    return output.stdout.endsWith("\n") && `:${output.stdout.trim()}`;
  });
}

/**
 * Runs arcade-desktop with `--json` and `args`, in a small window and without sound. Unless the
 * options give them, it gets a `display` and a `home` for its stored file of its own.
 *
 * `finished()` waits for its end, and `quit()` asks for it. Both give `{status, stats, stderr}`.
 */
export async function startDesktop(t, args, { display, home, env } = {}) {
  const folder = home ?? scratchFolder(t);
  const environment = {
    ...process.env,
    DISPLAY: display ?? (await startDisplay(t)),
    XDG_DATA_HOME: folder,
    SDL_VIDEODRIVER: "x11",
    SDL_AUDIODRIVER: "dummy",
    ...env,
  };
  const all = ["--json", "--size", "480x320", ...args];
  const { child, output, closed, alive } = start(
    t,
    join(binDir, "arcade-desktop"),
    all,
    environment,
  );

  const xdotool = async (...words) =>
    (await promisify(execFile)("xdotool", words.map(String), { env: environment })).stdout.trim();
  const findWindow = () => {
    alive();
    return xdotool("search", "--onlyvisible", "--pid", child.pid).catch(() => "");
  };
  const window = () => until("the window opens", findWindow);
  /** With no window manager, nothing else gives it the focus. */
  const focused = async (...words) => xdotool("windowfocus", "--sync", await window(), ...words);
  const finished = async () => {
    const status = await closed;
    return { status, stats: output.stdout && JSON.parse(output.stdout), stderr: output.stderr };
  };

  return {
    storedFile: join(folder, "tandem/arcade/player.json"),
    xdotool,
    window,
    press: (...keys) => focused("key", ...keys),
    type: (text) => focused("type", text),
    click: async (x, y) => focused("mousemove", "--window", await window(), x, y, "click", 1),
    /** The title names the screen: "GAME - Online", "GAME - Room CODE" and so on. Gives the match. */
    titled: (pattern) =>
      until(`the title matches ${pattern}`, async () =>
        (await xdotool("getwindowname", await window()).catch(() => "")).match(pattern),
      ),
    finished,
    quit: () => {
      child.kill("SIGTERM");
      return finished();
    },
  };
}
