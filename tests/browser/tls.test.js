import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import {
  copyFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { get } from "node:https";
import { connect as connectPlainly } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { after, test } from "node:test";
import { connect } from "node:tls";
import { enter, launch, openPage, playingOver, serve, startBots, stats, until } from "./harness.js";

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "tandem-tls-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function certify(name, keyOptions, names) {
  const [certificate, key] = [join(folder, `${name}.pem`), join(folder, `${name}.key`)];
  const request = `req -x509 -nodes -days 2 -subj /CN=${name} -addext subjectAltName=${names}`;
  const files = ["-out", certificate, "-keyout", key];
  execFileSync("openssl", [...`${request} ${keyOptions}`.split(" "), ...files], { stdio: "pipe" });
  const pem = readFileSync(certificate);
  return { certificate, key, pem, fingerprint: new X509Certificate(pem).fingerprint256 };
}

const CURVE = "-newkey ec -pkeyopt ec_paramgen_curve:P-256";
const first = certify("first", CURVE, "IP:127.0.0.1");
const second = certify("second", "-newkey rsa:2048", "IP:127.0.0.1");
const misnamed = certify("misnamed", CURVE, "DNS:games.example");

const serveWith = (t, { certificate, key }, ...more) =>
  serve(t, "--tls-certificate", certificate, "--tls-key", key, ...more);

async function download(url) {
  const [response] = await once(
    get(url, { ca: [first.pem, second.pem], agent: false }),
    "response",
  );
  const shown = response.socket.getPeerCertificate().fingerprint256;
  return { shown, body: await buffer(response) };
}
const stateOf = async (server) => JSON.parse((await download(`${server.url}state`)).body);

async function botPlays(t, server, ...options) {
  const before = (await stateOf(server)).datagrams.udp;
  const bot = startBots(t, "--game", "duel", "--transport", "udp", ...options);
  await until("the bot is on UDP", async () => {
    const { udp, opening } = (await stateOf(server)).datagrams;
    return udp > before && opening === 0;
  });
  const { ticks } = (await stateOf(server)).games.duel.totals;
  await until(
    "it has played",
    async () => (await stateOf(server)).games.duel.totals.ticks > ticks + 60,
  );
  const { transports, mismatches } = await bot.stop();
  assert.deepEqual([transports, mismatches], [{ udp: 1 }, 0]);
}

test("a page plays over TLS, and on through the reload of a new certificate", async (t) => {
  const live = { certificate: join(folder, "live.pem"), key: join(folder, "live.key") };
  for (const file of ["certificate", "key"]) copyFileSync(first[file], live[file]);
  const server = await serveWith(t, live);
  assert.match(server.url, /^https:/);
  const pages = [];
  for (const transport of ["ws", "rtc"]) {
    pages.push(await openPage(t, browser, { ignoreHTTPSErrors: true }));
    await enter(pages.at(-1), server, { name: "Ada", transport });
    await playingOver(pages.at(-1), transport);
  }

  const reload = async (logged) => {
    process.kill(server.pid, "SIGHUP");
    await until(`it logs ${logged}`, () => server.log().includes(logged));
    return (await download(server.url)).shown;
  };
  copyFileSync(second.certificate, live.certificate);
  assert.equal(await reload("is not the key of"), first.fingerprint);
  writeFileSync(live.key, "");
  assert.equal(await reload("as a PEM key"), first.fingerprint);
  copyFileSync(second.key, live.key);
  assert.equal(await reload(second.fingerprint), second.fingerprint);

  await botPlays(
    t,
    server,
    "--url",
    server.url.replace("https", "udp"),
    "--ca",
    second.certificate,
  );
  for (const page of pages) assert.deepEqual((await stats(page)).mismatches, 0);
  const { players, drops } = (await stateOf(server)).games.duel.totals;
  assert.equal(drops, 0);
  assert.ok(players >= 2);
});

test("bots check the certificate, or its pin, on both transports", async (t) => {
  const server = await serveWith(t, first);
  const elsewhere = await serveWith(t, misnamed);
  for (const scheme of ["https", "udp"]) {
    const urlOf = ({ url }) => ["--url", url.replace("https", scheme)];
    await botPlays(t, server, ...urlOf(server), "--ca", first.certificate);
    await botPlays(t, server, ...urlOf(server), "--pin", first.fingerprint);
    for (const [options, reason] of [
      [urlOf(server), /self-signed certificate/],
      [[...urlOf(server), "--pin", second.fingerprint], /not the pinned one/],
      [[...urlOf(elsewhere), "--ca", misnamed.certificate], /IP address mismatch/],
    ]) {
      const { status, log } = await startBots(t, "--game", "duel", ...options).ended;
      assert.equal(status, 1);
      assert.match(log, reason);
    }
  }
});

test("a large file arrives whole, and plain HTTP is told what to do", async (t) => {
  const [server, plain] = [await serveWith(t, first), await serve(t)];
  const expected = await (await fetch(`${plain.url}planets/solo.wasm`)).arrayBuffer();
  assert.ok((await download(`${server.url}planets/solo.wasm`)).body.equals(Buffer.from(expected)));
  const answer = await fetch(server.url.replace("https", "http"));
  assert.equal(answer.status, 400);
  assert.match(await answer.text(), /https:/);
});

test("a thousand handshakes that are dropped or never finish leave no descriptor", async (t) => {
  const server = await serveWith(t, first, "--set", "server.handshake_seconds=1");
  const { port } = new URL(server.url);
  const descriptors = () => readdirSync(`/proc/${server.pid}/fd`).length;
  const before = descriptors();
  const kept = [];
  t.after(() => kept.map((socket) => socket.destroy()));
  for (let i = 0; i < 1000; i++) {
    const secure = i % 4 === 0;
    const options = { port, host: "127.0.0.1", ca: first.pem, allowHalfOpen: true };
    const socket = (secure ? connect : connectPlainly)(options).on("error", () => {});
    await once(socket, secure ? "secureConnect" : "connect");
    // Half a request; half a ClientHello; noise; nothing.
    socket.write(["GET / HT", "\x16\x03\x01\x02\x00\x01", "noise, at some length", ""][i % 4]);
    if (i % 8 < 4) kept.push(socket);
    else socket.destroy();
    if (kept.length > 200) kept.shift().destroy();
  }
  await until("they are gone", () => descriptors() === before);
  assert.equal((await download(`${server.url}healthz`)).body.toString(), "ok\n");
});
