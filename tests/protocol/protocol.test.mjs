// Holds docs/protocol.md to real traffic. The decoder in this folder was written from that page
// alone, so change the page first, and then the decoder from the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { serve, startBots, until } from "../browser/harness.js";
import { BitReader, mix } from "./bits.mjs";
import { duel, realm } from "./games.mjs";
import { Kind, readHello } from "./handshake.mjs";
import { startProxy } from "./proxy.mjs";
import { layout } from "./schema.mjs";
import { Session } from "./session.mjs";
import { Traffic } from "./traffic.mjs";
import { byName } from "./values.mjs";

const CHECKSUMS_PER_BOT = 3;
const LEFT = 1;

const IN_EVERY_GAME = [
  ...["ack from the client", "ack from the room", "gap from the client", "gap from the room"],
  ...["input", "repeated input", "miss report", "code book", "second code book", "older baseline"],
  ...["skip", "coded", "spawned", "came into view", "destroyed", "fleeting"],
  "second connection",
];

/** Decodes bots' traffic until all that is `expected` has been seen, and they have left. */
async function overhear(t, { name, game, botCount, config, expected }) {
  const settings = config.flatMap((setting) => ["--set", setting]);
  const server = await serve(t, "--rtt", "60", "--loss", "5", ...settings);
  const { url, recording, cut } = await startProxy(t, server);
  const bots = startBots(t, "--url", url, "--game", name, "--count", `${botCount}`);

  const traffic = new Traffic(game);
  const decodeUntil = (what, isDone) =>
    until(what, () => {
      for (const datagram of recording.splice(0)) traffic.read(datagram);
      return isDone();
    });
  const decodeUntilSeen = (kind, count = 1) =>
    decodeUntil(`${count} of "${kind}" are seen`, () => traffic.count(kind) >= count);

  // A room keeps a session only once it has heard from its client.
  await decodeUntilSeen("ack from the room");
  cut(traffic.sessions.find(({ seen }) => seen.has("ack from the room")).datagrams[0].connection);
  await decodeUntilSeen("checksum", botCount * CHECKSUMS_PER_BOT);
  for (const kind of [...IN_EVERY_GAME, ...expected]) await decodeUntilSeen(kind);
  await bots.stop();
  await decodeUntil("a bot says Goodbye", () =>
    traffic.sessions.some(({ goodbyes }) => goodbyes.some(({ code }) => code === LEFT)),
  );
  return traffic.sessions.filter(({ seen }) => seen.has("checksum"));
}

/** Checksums cover only numbers; this shows that they were also given the right meaning. */
function assertOwnRowsBearNames(sessions, game, tableName) {
  const { leaves } = game.tables.find(({ name }) => name === tableName).row;
  const pairs = sessions.flatMap(({ hello, welcome, firstRows }) => {
    const own = firstRows.get(`${tableName} ${welcome.player}`);
    return own ? [[byName(leaves, own.values).name, hello.name]] : [];
  });
  assert.notEqual(pairs.length, 0);
  for (const [inRow, inHello] of pairs) assert.equal(inRow, inHello);
}

function replay(game, datagrams) {
  const session = new Session(game);
  for (const datagram of datagrams) session.read(datagram);
}

/** Some flipped bit of the first datagram with a `kind` must be caught as that `error`. */
function assertFlipIsNoticed(game, recording, kind, error) {
  const session = new Session(game);
  const index = recording.findIndex((datagram) => {
    session.read(datagram);
    return session.seen.has(kind);
  });
  const { bytes } = recording[index];
  const flipEach = () => {
    // The last bytes may be the checksum itself, which would prove less.
    for (let bit = (bytes.length - 5) * 8 - 1; bit >= 0; bit--) {
      const flipped = Buffer.from(bytes);
      flipped[bit >> 3] ^= 1 << (bit & 7);
      try {
        replay(game, [...recording.slice(0, index), { ...recording[index], bytes: flipped }]);
      } catch (thrown) {
        if (error.test(thrown.message)) throw thrown;
      }
    }
  };
  assert.throws(flipEach, error);
}

test("the page's examples are true", () => {
  const page = readFileSync(new URL("../../docs/protocol.md", import.meta.url), "utf8");
  for (const hash of [mix(0n, 0n), duel.hash, ...duel.tables.map(({ row }) => layout(row))]) {
    assert.ok(page.includes(`0x${hash.toString(16)}`), `the page lacks ${hash.toString(16)}`);
  }
  const [hex] = page.match(/( [0-9a-f]{2}){20,}/);
  const reader = new BitReader(Buffer.from(hex.replaceAll(" ", ""), "hex"));
  assert.equal(reader.bits(2), Kind.hello);
  const { schema, name, stamp } = readHello(reader);
  reader.expectEnd();
  assert.deepEqual({ schema, name, stamp }, { schema: duel.hash, name: "Ann", stamp: 0 });
});

test("duel's traffic is as the page says", async (t) => {
  const sessions = await overhear(t, {
    name: "duel",
    game: duel,
    botCount: 4,
    // A crowd and a small budget make rows wait.
    config: ["duel.bots=12", "duel.bytes_per_second=1000"],
    expected: ["held"],
  });
  assertOwnRowsBearNames(sessions, duel, "Ship");
  assertFlipIsNoticed(duel, sessions[0].datagrams, "checksum", /checksum of snapshot/);
});

test("realm's traffic is as the page says", async (t) => {
  const sessions = await overhear(t, {
    name: "realm",
    game: realm,
    botCount: 16,
    config: [
      // Creatures make bots drink and fall, which gives commands and events.
      ...["realm.creatures=8", "realm.land_seed=4"],
      // Bots stray into open portals.
      ...["planets", "towers", "tundra"].map((place) => `${place}.hosted=false`),
    ],
    expected: [
      ...["put", "patch", "drop", "command", "command applied", "event"],
      ...["rest", "foreseen", "sparse", "left", "stop", "later part"],
    ],
  });
  assertOwnRowsBearNames(sessions, realm, "Badge");
  assertFlipIsNoticed(realm, sessions[0].datagrams, "put", /bulk row's checksum/);
});
