// A PostgreSQL server of a test's own, on loopback, in a temporary folder.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { until } from "../browser/harness.js";

export const PASSWORD = "open-sesame";

/** Debian keeps the server's programs off the PATH. */
function programsFolder() {
  const debian = "/usr/lib/postgresql";
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => b - a) : [];
  const folders = [
    ...versions.map((version) => join(debian, version, "bin")),
    ...process.env.PATH.split(delimiter),
  ];
  const found = folders.find((folder) => existsSync(join(folder, "initdb")));
  assert.ok(found, "PostgreSQL's initdb is not installed");
  return found;
}

/** PostgreSQL refuses to run as root. */
function user() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

/** `t.after` removes it. Each of `settings` is NAME=VALUE. */
export async function startPostgres(t, ...settings) {
  const programs = programsFolder();
  const folder = mkdtempSync(join(tmpdir(), "tandem-postgres-"));
  const options = { ...user(), cwd: folder };
  if (options.uid) chownSync(folder, options.uid, options.gid);
  writeFileSync(join(folder, "password"), PASSWORD);
  const creation = ["-D", "data", "-U", "tandem", "-A", "scram-sha-256", "--pwfile", "password"];
  execFileSync(
    join(programs, "initdb"),
    [...creation, "-E", "UTF8", "--no-locale", "--no-sync"],
    options,
  );

  const port = await freePort();
  const url = `postgresql://tandem:${PASSWORD}@127.0.0.1:${port}/postgres`;
  const all = [
    "listen_addresses=127.0.0.1",
    `port=${port}`,
    "unix_socket_directories=",
    ...settings,
  ];
  let running;

  const start = async () => {
    const child = spawn(
      join(programs, "postgres"),
      ["-D", "data", ...all.flatMap((each) => ["-c", each])],
      options,
    );
    running = { child, exited: once(child, "exit") };
    let log = "";
    child.stderr.on("data", (text) => (log = (log + text).slice(-10_000)));
    await until("PostgreSQL is ready", () => {
      assert.equal(child.exitCode, null, log);
      return log.includes("ready to accept connections");
    });
  };
  /** SIGINT shuts it down cleanly, and SIGQUIT as a crash would. */
  const stop = async (signal = "SIGINT") => {
    running.child.kill(signal);
    await running.exited;
  };
  const query = (sql) =>
    execFileSync(join(programs, "psql"), ["-XAtc", sql, url]).toString().trim();

  t.after(async () => {
    await stop("SIGQUIT");
    rmSync(folder, { recursive: true, force: true });
  });
  await start();
  return { url, start, stop, query, pid: () => running.child.pid };
}
