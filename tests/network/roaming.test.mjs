// Play goes on when the network changes under a client.
import assert from "node:assert/strict";
import { test } from "node:test";
import { leaveUnharmed, pageInDuel, pagePlaysOn } from "./checks.mjs";
import { SERVER, twoHosts } from "./hosts.mjs";
import { serve, startBots, stateAt } from "./programs.mjs";

const network = await twoHosts();

const seatOf = ({ room, player }) => ({ room, player });

async function match(t) {
  const server = await serve(t, network.server, { host: "0.0.0.0" });
  const bots = startBots(t, network.client, { url: server.url, transport: "udp" });
  await bots.playOn("udp");
  const page = await pageInDuel(t, server.url);
  const seat = seatOf(await pagePlaysOn(page, "rtc"));

  const allPlayOn = async (botTransport, pageTransport) => {
    const [now] = await Promise.all([pagePlaysOn(page, pageTransport), bots.playOn(botTransport)]);
    assert.deepEqual(seatOf(now), seat);
    // A client that had come back as somebody new would have left a held seat behind.
    const { players, away } = (await stateAt(server.url)).games.duel.totals;
    assert.deepEqual({ players, away }, { players: bots.count + 1, away: 0 });
  };
  return { server, bots, allPlayOn };
}

test("bots and a page fall back while UDP is blocked, and return afterwards", async (t) => {
  const { bots, allPlayOn } = await match(t);
  t.after(() => network.unblockUdp());
  network.blockUdp();
  await allPlayOn("ws", "ws");
  network.unblockUdp();
  await allPlayOn("udp", "rtc");
  await leaveUnharmed(bots);
});

test("bots and a page keep their seats and their datagrams at a new address", async (t) => {
  const { bots, allPlayOn } = await match(t);
  network.changeClientAddress();
  await allPlayOn("udp", "rtc");

  // The WebSockets died with the old address, so this needs new ones.
  t.after(() => network.unblockUdp());
  network.blockUdp();
  await allPlayOn("ws", "ws");
  await leaveUnharmed(bots);
});

test("a UDP connection follows its client to a new address without a handshake", async (t) => {
  const server = await serve(t, network.server, { host: "0.0.0.0" });
  const [pin] = server.logged(/SHA-256 is (\S+)/);
  const bots = startBots(t, network.client, { url: `udp://${SERVER.ipv4}:${server.port}`, pin });
  await bots.playOn("udp");
  const first = network.clientAddress;
  network.changeClientAddress();
  await bots.playOn("udp");
  await leaveUnharmed(bots);
  assert.deepEqual(server.logged(/duel: datagrams from (\S+)/), Array(bots.count).fill(first));
});
