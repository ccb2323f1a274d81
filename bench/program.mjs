// Runs a game's executable.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** The clock of `bots --arrivals`, which all network namespaces share. */
export const monotonicMs = () => Number(process.hrtime.bigint()) / 1e6;

/** Starts a subcommand, on one `core` if that is given. Its log is kept back, to explain a failure. */
export function start(program, args, core) {
  const pinning = core === undefined ? [] : ["taskset", "--cpu-list", core];
  const [command, ...words] = [...pinning, program, ...args].map(String);
  const child = spawn(command, words, { stdio: ["ignore", "pipe", "pipe"] });
  const log = text(child.stderr);
  const closed = once(child, "close");
  const failure = async (problem) => {
    child.kill();
    return new Error(`${basename(program)} ${args[0]} ${problem}\n${await log}`);
  };
  return { child, closed, failure };
}

export async function linkOf(server) {
  for await (const line of createInterface(server.child.stdout)) {
    const link = line.match(/http:\/\/[\d.]+:\d+/);
    if (link) return link[0];
  }
  throw await server.failure("printed no link");
}

export async function totalsAt(link, game) {
  const state = await (await fetch(`${link}/state`)).json();
  return state.games[game].totals;
}

/** Gives up after `seconds`, with what `bots` has logged. */
export async function untilJoined(link, game, count, bots, seconds) {
  const deadline = performance.now() + seconds * 1000;
  while ((await totalsAt(link, game)).players < count) {
    if (performance.now() > deadline) throw await bots.failure("did not all join in time");
    await sleep(200);
  }
}

export async function stop(...started) {
  for (const each of started) {
    each?.child.kill();
    await each?.closed;
  }
}
