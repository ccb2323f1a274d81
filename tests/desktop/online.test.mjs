// The client against the shipped server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binDir, scratchFolder, start, startDesktop, until } from "./harness.mjs";

/** `restart()` gives another on the same port and saves. */
async function serve(t, ...options) {
  const all = ["--port", "0", "--data", scratchFolder(t), ...options];
  const { child, output, closed, alive } = start(t, join(binDir, "arcade"), ["serve", ...all]);
  const url = await until("the server prints its link", () => {
    alive();
    return output.stdout.match(/https?:\/\/127\.0\.0\.1:\d+/)?.[0];
  });
  return {
    url,
    stop: () => child.kill("SIGTERM") && closed,
    restart: () => serve(t, ...all, "--port", new URL(url).port),
  };
}

const playOn = (t, { url }, game, args, options) =>
  startDesktop(t, ["--url", url, "--game", game, "--name", "Ada", ...args], options);

for (const [game, transport] of [
  ["planets", "udp"],
  ["duel", "ws"],
]) {
  test(`${game} is played over ${transport}`, async (t) => {
    const server = await serve(t);
    const client = await playOn(t, server, game, ["--transport", transport, "--seconds", "4"]);
    const { status, stats, stderr } = await client.finished();
    assert.equal(status, 0, stderr);
    assert.deepEqual([stats.connected, stats.transport, stats.mismatches], [true, transport, 0]);
    assert.ok(stats.snapshots > 0 && stats.frames > 0, JSON.stringify(stats));
  });
}

test("one player creates a room, and another corrects a wrong code and joins it", async (t) => {
  const { url } = await serve(t);
  const host = await startDesktop(t, ["--url", url, "--game", "towers"]);
  await host.press("Return");
  const [, code] = await host.titled(/^Towers - Room (\w+)$/);

  const friend = await startDesktop(t, ["--url", `${url}/elsewhere`, "--game", "towers"]);
  // A window is there before it takes text.
  await friend.titled(/^Towers$/);
  await friend.press("Tab");
  await friend.type(url);
  await friend.press("Tab", "Tab", "Tab");
  await friend.type("NOPE\r");
  await friend.titled(/No such room/);
  await friend.press("Down", "Return");
  await friend.titled(/^Towers$/);
  await friend.press("ctrl+a");
  await friend.type(`${code.toLowerCase()}\r`);
  await friend.titled(new RegExp(`Room ${code}$`));

  const [first, second] = [(await host.quit()).stats, (await friend.quit()).stats];
  assert.deepEqual([first.room, second.room], [code, code]);
  assert.notEqual(first.player, second.player);
});

test("a guest reconnects after a restart, and is the same player in the next run", async (t) => {
  const home = scratchFolder(t);
  const server = await serve(t);
  const first = await playOn(t, server, "realm", [], { home });
  await first.titled(/Online/);
  await server.stop();
  await first.titled(/Reconnecting/);
  await server.restart();
  await first.titled(/Online/);
  const { guests } = JSON.parse(readFileSync(first.storedFile));
  assert.deepEqual(Object.keys(guests), [`${server.url}/realm`]);

  // Only the same guest takes over from the first window.
  const second = await playOn(t, server, "realm", [], { home });
  await first.titled(/Disconnected/);
  await second.titled(/Online/);
  assert.equal((await second.quit()).stats.connected, true);
  assert.deepEqual(JSON.parse(readFileSync(first.storedFile)).guests, guests);
});

test("a timed run that gets no seat says why, with status 1", async (t) => {
  const server = await serve(t, "--set", "duel.seats=1");
  const tryToPlay = async () =>
    (await playOn(t, server, "duel", ["--room", "one", "--seconds", "1"])).finished();
  await (await playOn(t, server, "duel", ["--room", "one"])).titled(/Room ONE/);
  const full = await tryToPlay();
  assert.deepEqual([full.status, full.stats.connected], [1, false]);
  assert.match(full.stderr, /No free seat/);

  await server.stop();
  const unreached = await tryToPlay();
  assert.equal(unreached.status, 1);
  assert.match(unreached.stderr, /Cannot reach the server: ./);
});

test("it walks through a portal into another game, and comes back", async (t) => {
  const quiet = ["land_seed=253", "seed=1", "spawn_distance=0", "bots=0", "creatures=0"];
  const server = await serve(t, ...quiet.flatMap((each) => ["--set", `realm.${each}`]));
  const client = await playOn(t, server, "realm", []);
  await client.titled(/^Realm - Online$/);
  await client.xdotool("windowfocus", "--sync", await client.window(), "keydown", "w");
  await client.titled(/^Towers - Online$/);
  await client.xdotool("keyup", "w");
  await until("it is home", async () => {
    await client.press("h");
    return (await client.xdotool("getwindowname", await client.window())).startsWith("Realm");
  });
  await client.titled(/^Realm - Online$/);
  // The welcome comes before the tick that counts the arrival.
  const { arrivals, departures } = await until("the realm has counted its return", async () => {
    const { totals } = (await (await fetch(`${server.url}/state`)).json()).games.realm;
    return totals.arrivals > 0 && totals;
  });
  assert.deepEqual([departures, arrivals], [1, 1]);
  assert.equal((await client.quit()).stats.connected, true);
});
