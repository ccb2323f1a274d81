// Runs one case on a peer, in processes of its own.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const cwd = fileURLToPath(new URL("peers", import.meta.url));
const run = (program, args) => promisify(execFile)(program, args, { cwd, timeout: 900_000 });

export async function measurePeer(options) {
  if (options.peer === "nengi") await run("npm", ["run", "bundle-nengi"]);
  const { stdout } = await run(process.execPath, ["clients.mjs", JSON.stringify(options)]);
  return JSON.parse(stdout.trim().split("\n").at(-1));
}
