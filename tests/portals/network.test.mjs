// Several real servers on one real PostgreSQL.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startBots, stateOf, until } from "../browser/harness.js";
import { startPostgres } from "./postgres.mjs";
import { joinNetwork, only, playersAt, setting, startNetwork } from "./servers.mjs";

const botsAt = (t, server, game, count, ...more) =>
  startBots(t, "--url", server.url, "--game", game, "--count", `${count}`, ...more);
const has = (server, game, count) =>
  until(`a server has ${count} in ${game}`, async () => (await playersAt(server, game)) === count);

test("a room's code works on any server, and new rooms go where there is capacity", async (t) => {
  const database = await startPostgres(t);
  const [small] = await startNetwork(t, database, setting({ "server.max_rooms": 1 }));
  const first = botsAt(t, small, "duel", 1, "--room", "DEN");
  await has(small, "duel", 1);
  // Only now, or a busy machine could have sent that room to the idler server.
  const large = await joinNetwork(t, database, [small]);
  const friends = botsAt(t, large, "duel", 2, "--room", "den", "--transport", "udp");
  await has(small, "duel", 3);
  const others = botsAt(t, small, "duel", 1, "--room", "LAIR");
  await has(large, "duel", 1);

  // Twenty at once, on both, for a room that neither has.
  const rush = [small, large].map((server) =>
    botsAt(t, server, "towers", 10, "--room", "RUSH", "--idle"),
  );
  await has(large, "towers", 20);
  await until(
    "each knows of the other's",
    async () => (await stateOf(small)).games.towers.players_elsewhere === 20,
  );
  assert.equal((await stateOf(large)).games.towers.totals.rooms, 1);
  assert.deepEqual((await friends.stop()).transports, { udp: 2 });
  for (const bots of [first, others, ...rush]) await bots.stop();
});

test("draining hands a world over, sends new players away, and lets a match finish", async (t) => {
  const database = await startPostgres(t);
  const [old] = await startNetwork(t, database, []);
  const players = botsAt(t, old, "duel", 1);
  const waiting = botsAt(t, old, "towers", 1, "--room", "LOBBY", "--idle");
  await Promise.all([has(old, "duel", 1), has(old, "towers", 1)]);
  const next = await joinNetwork(t, database, [old]);
  const settlers = botsAt(t, next, "realm", 2);
  await has(old, "realm", 2);

  const stopped = old.stop("SIGTERM");
  await Promise.all([has(next, "realm", 2), has(next, "towers", 1)]);
  assert.equal((await fetch(`${old.url}healthz`)).status, 503);
  const newcomers = botsAt(t, old, "duel", 1);
  await has(next, "duel", 1);
  assert.equal((await players.stop()).rejoined, 0);
  await stopped;
  assert.doesNotMatch(old.log(), /lost/);
  for (const bots of [settlers, waiting, newcomers]) await bots.stop();
});

test("a match outlasts the database, and a world pauses and resumes by itself", async (t) => {
  const database = await startPostgres(t);
  const [server] = await startNetwork(t, database, only("realm", "duel"));
  const settlers = botsAt(t, server, "realm", 2);
  await has(server, "realm", 2);
  await database.stop("SIGQUIT");
  await has(server, "realm", 0);
  assert.match(await (await fetch(`${server.url}healthz`)).text(), /cannot reach PostgreSQL/);
  const players = botsAt(t, server, "duel", 1);
  await has(server, "duel", 1);

  await database.start();
  await has(server, "realm", 2);
  await until("it is well", async () => (await fetch(`${server.url}healthz`)).ok);
  assert.equal((await settlers.stop()).rejoined, 2);
  assert.equal((await players.stop()).rejoined, 0);
  assert.doesNotMatch(server.log(), /play are lost/);
});

test("a ban on one server holds on the others, and any can lift it", async (t) => {
  const [first, second] = await startNetwork(
    t,
    await startPostgres(t),
    only("duel"),
    only("towers"),
  );
  const admin = (server, route, method) =>
    fetch(`${server.url}inspect/${route}&token=${server.token}`, { method });
  const stateAt = async (server, game) => (await admin(server, `state?game=${game}`)).json();
  botsAt(t, first, "duel", 1, "--room", "DEN");
  const bystander = botsAt(t, second, "towers", 1, "--idle");
  await has(second, "towers", 1);
  const { player } = await until("it has a name", async () =>
    (await stateAt(first, "duel")).rooms[0]?.players.find(({ name }) => name),
  );
  assert.ok((await admin(first, `ban?game=duel&room=DEN&player=${player}`, "POST")).ok);
  assert.match((await bystander.ended).log, /You are banned/);

  const [{ id }] = (await stateAt(second, "towers")).sanctions;
  assert.ok((await admin(second, `lift?id=${id}`, "POST")).ok);
  await until(
    "the first has heard",
    async () => (await stateAt(first, "duel")).sanctions.length === 0,
  );
});
