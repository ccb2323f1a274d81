// Runs the shipped server and bots on a host, and stops them in `t.after`.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { monotonicMs } from "../../bench/program.mjs";
import { until } from "../browser/harness.js";
import { SERVER } from "./hosts.mjs";
import { scratchFolder } from "./isolation.mjs";

const binDir =
  process.env.TANDEM_BIN_DIR ?? fileURLToPath(new URL("../../build/bin", import.meta.url));
const arcade = join(binDir, "arcade");

/** Bots are stopped long before this. */
const LONGEST_PLAY_SECONDS = 3600;

const flagsOf = (options) => Object.entries(options).flatMap(([key, value]) => [`--${key}`, value]);

export function start(t, host, words, options) {
  const child = host.spawn(words, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const closed = once(child, "close");
  t.after(async () => {
    child.kill("SIGKILL");
    await closed;
  });
  return { child, closed };
}

/** `set` holds settings by their keys. The other options are flags. */
export async function serve(t, host, { set = {}, ...options } = {}) {
  const flags = flagsOf({ port: 0, data: scratchFolder(), ...options });
  for (const [key, value] of Object.entries(set)) {
    flags.push("--set", `${key}=${Array.isArray(value) ? JSON.stringify(value) : value}`);
  }
  const env = { ...process.env, SPDLOG_LEVEL: "debug" };
  const { child } = start(t, host, [arcade, "serve", ...flags], { env });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const printed = await until("the server prints its link", () => {
    assert.equal(child.exitCode, null, output);
    return output.match(/Serving at (\S+)\n/)?.[1];
  });
  const urlAt = (address) => {
    const url = new URL(printed);
    url.hostname = address.includes(":") ? `[${address}]` : address;
    return url.href;
  };
  return {
    pid: child.pid,
    port: Number(new URL(printed).port),
    /** From the client's host. */
    url: urlAt(SERVER.ipv4),
    urlAt,
    /** The first group of each match in what it has printed and logged. */
    logged: (pattern) => [...output.matchAll(new RegExp(pattern, "g"))].map((match) => match[1]),
  };
}

/** On a new connection each time, as a kept one would not survive a change of address. */
export async function stateAt(url) {
  const [response] = await once(get(`${url}state`, { agent: false }), "response");
  return json(response);
}

function readArrivals(file) {
  // While bots run, the file is some way behind, and ends in the middle of a line.
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
  return lines.map((line) => {
    const [bot, ms, tick, transport] = line.split(" ");
    return { bot: Number(bot), ms: Number(ms), tick: Number(tick), transport };
  });
}

/** The options are flags. By default there are enough bots to flush their arrivals often. */
export function startBots(t, host, { count = 8, ...options }) {
  const file = join(scratchFolder(), "arrivals");
  const flags = { game: "duel", seconds: LONGEST_PLAY_SECONDS, count, arrivals: file, ...options };
  const { child, closed } = start(t, host, [arcade, "bots", "--json", ...flagsOf(flags)]);
  const ended = Promise.all([closed, text(child.stdout), text(child.stderr)]).then(
    ([[code], output, log]) => ({ code, log, report: output ? JSON.parse(output) : undefined }),
  );

  /** For each bot, its snapshots so far. */
  const arrivals = () => {
    const all = readArrivals(file);
    return Array.from({ length: count }, (_, i) => all.filter(({ bot }) => bot === i + 1));
  };

  /** Waits until each bot has had a run of snapshots over that transport, all after this call. */
  const playOn = (transport) => {
    const since = monotonicMs();
    const fits = (arrival) => arrival.ms > since && arrival.transport === transport;
    return until(`the bots play over ${transport}`, async () => {
      if (child.exitCode !== null) assert.fail((await ended).log);
      return arrivals().every((own) => own.length >= 10 && own.slice(-10).every(fits));
    });
  };

  const leave = () => {
    child.kill();
    return ended;
  };
  return { count, ended, arrivals, playOn, leave };
}
