// Which addresses a server can be reached at, from another host.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../browser/harness.js";
import { leaveUnharmed, pageInDuel, pagePlaysOn } from "./checks.mjs";
import { SERVER, twoHosts } from "./hosts.mjs";
import { serve, startBots, stateAt } from "./programs.mjs";

const network = await twoHosts();

async function botsPlayAt(t, url, host = network.client) {
  const bots = startBots(t, host, { url, transport: "udp" });
  await bots.playOn("udp");
  await leaveUnharmed(bots);
}

async function pagePlaysAt(t, url) {
  const page = await pageInDuel(t, url);
  await pagePlaysOn(page, "rtc");
  await page.close();
}

const allPlayAt = (t, url) => Promise.all([botsPlayAt(t, url), pagePlaysAt(t, url)]);

test("--host 0.0.0.0 prints a link that works from another host", async (t) => {
  const server = await serve(t, network.server, { host: "0.0.0.0" });
  const link = await until("it prints a link", () => server.logged(/same network: (\S+)\n/)[0]);
  assert.equal(link, `http://${SERVER.ipv4}:${server.port}/`);
  await allPlayAt(t, link);
});

test("by default, only the server's own host can reach it", async (t) => {
  const server = await serve(t, network.server);
  await botsPlayAt(t, server.urlAt("127.0.0.1"), network.server);
  assert.deepEqual(server.logged(/same network: (\S+)/), []);
  await assert.rejects(stateAt(server.url), { code: "ECONNREFUSED" });
  const sockets = network.server.run(["ss", "--no-header", "--listening", "--numeric", "--udp"]);
  assert.deepEqual(sockets.match(/\S+:\d+/g), [`127.0.0.1:${server.port}`]);
});

test("--host :: serves IPv6, and IPv4 as well", async (t) => {
  const server = await serve(t, network.server, { host: "::" });
  const sources = () => new Set(server.logged(/duel: datagrams from (\S+)/));
  await allPlayAt(t, server.urlAt(SERVER.ipv6));
  assert.deepEqual(sources(), new Set([network.clientIpv6]));
  await allPlayAt(t, server.urlAt(SERVER.ipv4));
  assert.deepEqual(sources(), new Set([network.clientIpv6, network.clientAddress]));
});

for (const [host, asked, family] of [
  ["0.0.0.0", SERVER.secondIpv4, "ip"],
  ["::", SERVER.secondIpv4, "ip"],
  ["::", SERVER.secondIpv6, "ip6"],
]) {
  test(`--host ${host} answers from its second address ${asked} when asked there`, async (t) => {
    const server = await serve(t, network.server, { host });
    const answers = `udp sport ${server.port} ${family} saddr`;
    network.client.filter(
      "sources",
      `${answers} ${asked} counter`,
      `${answers} != ${asked} counter`,
    );
    await botsPlayAt(t, server.urlAt(asked));
    const [fromAsked, fromOthers] = network.client.counted("sources");
    assert.ok(fromAsked > 0);
    assert.equal(fromOthers, 0);
  });
}
