// Moves a script into namespaces of its own, where any user may make networks and break them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readlinkSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// With its own process ids, whatever the script has started ends when it does.
const NAMESPACES = ["--user", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"];

const networkOf = (pid) => readlinkSync(`/proc/${pid}/ns/net`);

/** Runs the script again inside, and exits as that does. Only the run inside gets past this. */
export async function isolate() {
  const outside = process.env.TANDEM_OUTER_NETWORK;
  if (outside && outside !== networkOf("self")) return;

  const scratch = mkdtempSync(join(tmpdir(), "tandem-"));
  const env = {
    ...process.env,
    TANDEM_OUTER_NETWORK: networkOf("self"),
    HOME: scratch,
    TMPDIR: scratch,
    // Debian keeps `nft` and `nginx` off an ordinary user's PATH.
    PATH: `${process.env.PATH}:/usr/sbin:/sbin`,
  };
  const script = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn("unshare", [...NAMESPACES, ...script], { env, stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill("SIGKILL"));
  const [code] = await once(child, "exit");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  process.exit(code ?? 1);
}

/** A new folder, which goes when the script ends. */
export const scratchFolder = () => mkdtempSync(join(tmpdir(), "scratch-"));
