import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";

/** The report of `sim --storm`. `log` is what becomes of its standard error. */
export async function storm(program, first, seeds, seconds, log) {
  const flags = ["--seed", first, "--seeds", seeds, "--seconds", seconds].map(String);
  const child = spawn(program, ["sim", "--storm", "--json", ...flags], {
    stdio: ["ignore", "pipe", log],
  });
  const report = await text(child.stdout);
  if (!report) throw new Error(`${program} crashed, in the storms from ${first} on`);
  return JSON.parse(report);
}
