// One room of planets, with clients of each kind across the link.
import assert from "node:assert/strict";
import { launch } from "../../tests/browser/harness.js";
import { serve, startBots, stateAt } from "../../tests/network/programs.mjs";
import { timedPage } from "./timed_page.mjs";

export const TICK_MS = 5;
export const SNAPSHOT_MS = 40;

const BOTS_OF_A_KIND = 4;

export const KINDS = [
  { name: "UDP bot", transport: "udp" },
  { name: "WebRTC page", transport: "rtc", page: true },
  { name: "WebSocket bot", transport: "ws" },
  { name: "WebSocket page", transport: "ws", page: true },
];

export const usesDatagrams = (kind) => kind.transport !== "ws";

async function timedBots(t, host, options) {
  const bots = startBots(t, host, { game: "planets", ...options });
  await bots.playOn(options.transport);
  const finish = async () => {
    const { report, log } = await bots.leave();
    assert.ok(report, log);
    const { dropped, rejoined, mismatches } = report;
    return { arrivals: bots.arrivals(), seatsLost: Math.max(dropped, rejoined), mismatches };
  };
  return { playOn: bots.playOn, finish };
}

/**
 * `finish` gives each kind with the arrivals of each of its clients, and those of a `witness`: a
 * bot on the server's own host, which sees when ticks are run.
 */
export async function startMatch(t, network) {
  const server = await serve(t, network.server, { host: "0.0.0.0" });
  const browser = await launch();
  const join = ({ page, transport }) =>
    page
      ? timedPage(t, browser, server, transport)
      : timedBots(t, network.client, { url: server.url, transport, count: BOTS_OF_A_KIND });
  const [witness, ...players] = await Promise.all([
    timedBots(t, network.server, { url: server.urlAt("127.0.0.1"), transport: "udp", count: 1 }),
    ...KINDS.map(join),
  ]).finally(() => t.after(() => browser.close()));
  const { rooms } = (await stateAt(server.url)).games.planets.totals;
  assert.equal(rooms, 1, "ticks can be compared only within one room");

  /** Waits until each kind plays over the transport that `expected(kind)` names. */
  const playOn = (expected) =>
    Promise.all(KINDS.map((kind, i) => players[i].playOn(expected(kind))));
  const finish = async () => {
    const results = await Promise.all(players.map((player) => player.finish()));
    const [witnessed] = (await witness.finish()).arrivals;
    return { kinds: KINDS.map((kind, i) => ({ ...kind, ...results[i] })), witness: witnessed };
  };
  return { playOn, finish };
}

/** The figures that must be zero after any match. */
export function harmTo(kinds) {
  const total = (key) => kinds.reduce((sum, kind) => sum + kind[key], 0);
  return [
    { what: "seats lost", value: total("seatsLost"), most: 0 },
    { what: "failed checksums", value: total("mismatches"), most: 0 },
  ];
}
