// The server behind nginx, set up as nginx.conf says. They share a host, and clients have another.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { test } from "node:test";
import { until } from "../browser/harness.js";
import { leaveUnharmed, newPage, pagePlaysOn } from "./checks.mjs";
import { SERVER, twoHosts } from "./hosts.mjs";
import { startNginx } from "./nginx.mjs";
import { serve, startBots } from "./programs.mjs";

const network = await twoHosts();

const ORIGIN = `https://${SERVER.ipv4}`;
const STRIPPED = { how: "taken off", prefix: "/games", port: 8080, set: {} };
const PASSED_ON = {
  how: "passed on",
  prefix: "/arcade",
  port: 8081,
  set: { "server.path_prefix": "/arcade" },
};
const UPGRADE = {
  Connection: "Upgrade",
  Upgrade: "websocket",
  "Sec-WebSocket-Version": "13",
  "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
};
/** Only ever text in a header. */
const CLAIMED = { address: "203.0.113.7", host: "elsewhere.example" };

async function deploy(t, { prefix, port, set }, settings = {}) {
  const server = await serve(t, network.server, {
    host: "0.0.0.0",
    port,
    set: {
      "server.public_address": `${SERVER.secondIpv4}:${port}`,
      "server.proxies": ["127.0.0.1"],
      ...set,
      ...settings,
    },
  });
  const ca = await startNginx(t, network.server, SERVER.ipv4);

  /** Gives the head of the answer. */
  const ask = (url, headers) =>
    new Promise((resolve, reject) => {
      const options = { headers, agent: false, ca: readFileSync(ca) };
      const request = (url.startsWith("https") ? https : http).get(url, options);
      const answered = (response) => {
        resolve(response);
        response.socket.destroy();
      };
      request.on("response", answered).on("upgrade", answered).on("error", reject);
    });
  const dial = async (url, headers) =>
    (await ask(`${url}duel/ws`, { ...UPGRADE, ...headers })).statusCode;

  /** Whom the server takes a WebSocket with these headers to be from. */
  const visitor = async (url, headers) => {
    const visitors = () => server.logged(/duel: a WebSocket from (\S+)\n/);
    const before = visitors().length;
    assert.equal(await dial(url, headers), 101);
    return until("the server logs the WebSocket", () => visitors()[before]);
  };
  return { url: `${ORIGIN}${prefix}/`, directUrl: server.url, ca, ask, dial, visitor };
}

for (const setup of [STRIPPED, PASSED_ON]) {
  test(`with the prefix ${setup.how}, the front page leads to play over WebRTC`, async (t) => {
    const { url } = await deploy(t, setup);
    const page = await newPage(t, { ignoreHTTPSErrors: true });
    const strays = [];
    page.on("response", (response) => {
      if (response.status() >= 400 || !response.url().startsWith(url)) strays.push(response.url());
    });
    await page.goto(url);
    await page.getByRole("link", { name: "Duel" }).click();
    await page.waitForURL(`${url}duel/`);
    await page.goto(`${url}duel?name=Ada&quality=low`);
    assert.equal(page.url(), `${url}duel/?name=Ada&quality=low`);
    await pagePlaysOn(page, "rtc");
    assert.deepEqual(strays, []);
  });

  test(`with the prefix ${setup.how}, bots play over both transports`, async (t) => {
    const { url, ca } = await deploy(t, setup);
    const play = async (transport) => {
      const bots = startBots(t, network.client, { url, ca, transport });
      await bots.playOn(transport);
      await leaveUnharmed(bots);
    };
    await Promise.all([play("ws"), play("udp")]);
  });

  test(`with the prefix ${setup.how}, redirects stay on the proxy and under it`, async (t) => {
    const { url, ask } = await deploy(t, setup);
    for (const from of [url.slice(0, -1), `${url}duel`]) {
      const { headers } = await ask(from);
      assert.equal(new URL(headers.location, from).href, `${from}/`);
    }
  });
}

test("X-Forwarded-For is believed only as far as a listed proxy wrote it", async (t) => {
  const { url, directUrl, visitor } = await deploy(t, STRIPPED);
  const claim = { "X-Forwarded-For": CLAIMED.address };
  assert.equal(await visitor(url), network.clientAddress);
  assert.equal(await visitor(url, claim), network.clientAddress);
  assert.equal(await visitor(directUrl, claim), network.clientAddress);
});

test("a proxy that is not listed is taken for the visitor", async (t) => {
  const { url, visitor } = await deploy(t, STRIPPED, { "server.proxies": [] });
  assert.equal(await visitor(url), "127.0.0.1");
});

test("a page of a foreign origin is refused, unless that is listed", async (t) => {
  const listed = "https://friend.example";
  const { url, directUrl, dial } = await deploy(t, STRIPPED, { "server.origins": [listed] });
  assert.equal(await dial(url, { Origin: ORIGIN }), 101);
  assert.equal(await dial(url, { Origin: listed }), 101);

  const foreign = { Origin: `https://${CLAIMED.host}` };
  assert.equal(await dial(url, foreign), 403);
  for (const way of [url, directUrl]) {
    assert.equal(await dial(way, { ...foreign, "X-Forwarded-Host": CLAIMED.host }), 403);
  }
});
