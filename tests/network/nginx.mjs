// Runs nginx with nginx.conf as it stands, and with a new certificate.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { until } from "../browser/harness.js";
import { scratchFolder } from "./isolation.mjs";
import { start } from "./programs.mjs";

const site = fileURLToPath(new URL("nginx.conf", import.meta.url));

// One process, as the namespace has no other user for workers. It writes only in its own folder.
const MAIN_CONFIG = `
daemon off;
master_process off;
user root root;
pid nginx.pid;
error_log stderr;
events {}
http {
  access_log off;
  client_body_temp_path temp;
  fastcgi_temp_path temp;
  proxy_temp_path temp;
  scgi_temp_path temp;
  uwsgi_temp_path temp;
  include "${site}";
}`;

/** Gives the file of the certificate, which is for `address` and signed by itself. */
export async function startNginx(t, host, address) {
  const folder = scratchFolder();
  const [config, certificate, key] = ["main.conf", "certificate.pem", "key.pem"].map((name) =>
    join(folder, name),
  );
  host.run(["openssl", "ecparam", "-genkey", "-name", "prime256v1", "-out", key]);
  const names = ["-subj", "/CN=Tandem test", "-addext", `subjectAltName=IP:${address}`];
  host.run(["openssl", "req", "-x509", "-days", 1, ...names, "-key", key, "-out", certificate]);
  writeFileSync(config, MAIN_CONFIG);

  const { child } = start(t, host, ["nginx", "-p", folder, "-c", config]);
  const log = text(child.stderr);
  await until("nginx listens", async () => {
    if (child.exitCode !== null) assert.fail(await log);
    return host.run(["ss", "--no-header", "--listening", "--tcp", "sport", "=", ":443"]);
  });
  return certificate;
}
