// Runs a game's `./dev play --watch`, and saves its files.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stats } from "../browser/harness.js";
import { freePort } from "../portals/postgres.mjs";

/** `t` needs only an `after`. */
export async function watch(t, folder) {
  const port = await freePort();
  const child = spawn(join(folder, "dev"), ["play", "--watch", "--port", port]);
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const stop = async () => {
    child.kill();
    return (await closed)[0];
  };
  t.after(stop);

  /** Until it prints that, from now on. A build on a busy machine is slow. */
  const printed = async (pattern, from = output.length) => {
    for (let waited = 0; !pattern.test(output.slice(from)); waited += 50) {
      if (child.exitCode !== null || waited > 300_000)
        throw new Error(`No ${pattern} in ${output}`);
      await sleep(50);
    }
  };
  const edit = (file, from, to) => {
    const text = readFileSync(join(folder, file), "utf8");
    if (!text.includes(from)) throw new Error(`${file} has no ${from}`);
    writeFileSync(join(folder, file), text.replace(from, to));
  };
  await printed(/Serving at/, 0);
  return { url: `http://127.0.0.1:${port}/`, printed, edit, stop };
}

/** Whether the page shows a game, which it does not while it reloads. */
export const plays = (page) =>
  stats(page).then(
    ({ connected, frames }) => connected && frames > 0,
    () => false,
  );
