import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

export const BAD_LINK = ["--rtt", 150, "--jitter", 10, "--loss", 5];

/** Gives a subcommand's report. `onLog` gets each line of its log, as an object. */
export async function run(program, args, onLog = () => {}) {
  const child = spawn(program, [...args, "--json", "--log", "json"].map(String));
  const [output, closed] = [text(child.stdout), once(child, "close")];
  let last = "";
  for await (const line of createInterface(child.stderr)) {
    last = line;
    onLog(JSON.parse(line));
  }
  const [status, signal] = await closed;
  if (status !== 0) throw new Error(`${args.join(" ")} ended with ${status ?? signal}: ${last}`);
  return JSON.parse(await output);
}

export const sim = (program, game, flags, onLog) =>
  run(program, ["sim", "--game", game, ...flags], onLog);
