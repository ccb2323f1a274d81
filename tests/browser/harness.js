// Starts the shipped server and Chromium, and stops them when the test ends.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** Only a failing test waits this long. Software rendering on a busy machine is very slow. */
export const PATIENCE_MS = 60_000;

/** So wide that both side walls of the arena are always in the picture, and so low that it is cheap. */
export const STRIP = { width: 800, height: 140 };

const binDir =
  process.env.TANDEM_BIN_DIR ?? fileURLToPath(new URL("../../build/bin", import.meta.url));

export const serve = (t, ...options) => serveProgram(t, "arcade", ...options);

/**
 * Runs `PROGRAM serve` on a free port and with a temporary `--data`, unless the options name them.
 * `restart(signal)` stops it, if it still runs, and gives a new server on that port and folder.
 */
export async function serveProgram(t, program, ...options) {
  const scratch = mkdtempSync(join(tmpdir(), "tandem-"));
  // Of an option that is given twice, the last counts.
  const all = ["--port", "0", "--data", scratch, ...options];
  const data = all[all.lastIndexOf("--data") + 1];
  const child = spawn(resolve(binDir, program), ["serve", ...all]);
  const exited = once(child, "exit");
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    await exited;
  };
  t.after(async () => {
    await stop("SIGKILL");
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  });

  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const url = await until("the server prints its link", () => {
    assert.equal(child.exitCode, null, output);
    return output.match(/https?:\/\/127\.0\.0\.1:\d+\/\S*/)?.[0];
  });
  const restart = async (signal) => {
    await stop(signal);
    return serveProgram(t, program, ...options, "--port", new URL(url).port, "--data", data);
  };
  const token = await until("it prints its token", () => output.match(/token=([\w-]+)\n/)?.[1]);
  return { url, token, data, stop, restart, pid: child.pid, log: () => output };
}

export const stateOf = async (server) => (await fetch(`${server.url}state`)).json();

/** The inspector's view of a room: each table's rows, by its name. */
export async function tablesOf(server, game, room) {
  const query = new URLSearchParams({ game, room, token: server.token });
  const { tables } = await (await fetch(`${server.url}inspect/world?${query}`)).json();
  return Object.fromEntries(tables.map(({ name, rows }) => [name, rows]));
}

export const programAt = (name) => join(binDir, name);

export const startBots = (t, ...options) => startBotsOf(t, "arcade", ...options);

/** Runs `PROGRAM bots` until `stop()`, which gives its report. `ended` gives its status and log. */
export function startBotsOf(t, program, ...options) {
  const child = spawn(programAt(program), ["bots", "--json", "--seconds", "600", ...options]);
  t.after(() => child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) child[name].on("data", (text) => (output[name] += text));
  const ended = once(child, "close").then(([status]) => ({ status, log: output.stderr }));
  const stop = async () => {
    child.kill("SIGINT");
    assert.equal((await ended).status, 0, output.stderr);
    return JSON.parse(output.stdout);
  };
  return { stop, ended, log: () => output.stderr };
}

/** This replaces Playwright's own list, so it repeats those that would reach for the network. */
const DISABLED_FEATURES = [
  "WebRtcHideLocalIpsWithMdns",
  ...["DialMediaRouteProvider", "MediaRouter", "OptimizationHints", "Translate", "HttpsUpgrades"],
  ...["PaintHolding", "RenderDocument", "DestroyProfileOnBrowserClose"],
];

export async function launch() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on the PATH");
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  args.push("--allow-loopback-in-peer-connection", `--disable-features=${DISABLED_FEATURES}`);
  return chromium.launch({ executablePath, args });
}

/** A page in a browser profile of its own. An uncaught error or a WebGL complaint fails the test. */
export async function openPage(t, browser, options = {}) {
  const context = await browser.newContext({ viewport: STRIP, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    const text = message.text();
    // Chromium may ask for a page's icon after the tab has gone on to another server.
    const icon = text.match(/^Loading the image '(\S+\/icon\.svg)'/)?.[1];
    if (icon && new URL(icon).origin !== new URL(page.url()).origin) return;
    if (/INVALID_|Content Security Policy/.test(text)) errors.push(text);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** Polls until `probe` gives something true, and gives that. */
export async function until(what, probe) {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const result = await probe();
    if (result) return result;
    await sleep(50);
  }
  assert.fail(`Gave up waiting until ${what}`);
}

export const stats = (page) => page.evaluate(() => window.tandem.stats());

export function playing(page) {
  return until("the page is playing", async () => {
    const now = await stats(page);
    return now.connected && now.snapshots > 0 && now.frames > 0 && now;
  });
}

export const playingOver = (page, transport) =>
  until(`the page plays over ${transport}`, async () => {
    const now = await stats(page);
    return now.connected && now.transport === transport && now;
  });

export async function enter(page, server, query, game = "duel") {
  await page.goto(`${server.url}${game}/?${new URLSearchParams({ quality: "low", ...query })}`);
}

/** Holds exactly these keys of W, A, S and D. */
export async function hold(page, keys) {
  for (const key of "wasd") await page.keyboard[keys.includes(key) ? "down" : "up"](key);
}

/**
 * Gives a function that sends real touch events: their type, then [x, y] or null for each finger.
 * A "touchEnd" lifts the fingers that it lists, or all if it lists none.
 */
export async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...fingers) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: fingers.flatMap((at, id) => (at ? [{ x: at[0], y: at[1], id }] : [])),
    });
}
