// A refresh, a hidden tab, a dead connection or a restart costs nobody their seat.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  enter,
  launch,
  openPage,
  playing,
  playingOver,
  serve,
  stateOf,
  stats,
  tablesOf,
  until,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

const STORED = JSON.parse(readFileSync(new URL("stored.json", import.meta.url)));
const viewport = { width: 400, height: 400 };
const NO_BOTS = ["--set", "duel.bots=0"];
/** Longer than it takes to give up a dead connection. Set it to 60 or 360 for the full case. */
const FROZEN_SECONDS = Number(process.env.TANDEM_FROZEN_SECONDS ?? 18);

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const card = (page) => page.getByRole("status").filter({ hasText: "Reconnecting" });
const totals = async (server) => (await stateOf(server)).games.duel.totals;
const seatOf = ({ room, player }) => `${room} ${player}`;

async function playsOn(page) {
  const { checked } = await playing(page);
  await until("its view is checked again", async () => (await stats(page)).checked > checked);
  assert.equal((await stats(page)).mismatches, 0);
}

/** Lets the test make the page's connections die without a word, as a change of network does. */
const allowSevering = (page) =>
  page.addInitScript(() => {
    const open = new Set();
    const severed = new WeakSet();
    const watch = (connection) => {
      open.add(connection);
      if (window.offline) severed.add(connection);
      for (const type of ["open", "message"])
        connection.addEventListener(
          type,
          (e) => severed.has(connection) && e.stopImmediatePropagation(),
        );
      return connection;
    };
    for (const kind of [WebSocket, RTCDataChannel]) {
      const { send } = kind.prototype;
      kind.prototype.send = function (data) {
        if (!severed.has(this)) send.call(this, data);
      };
    }
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        watch(super(url));
      }
    };
    const { createDataChannel } = RTCPeerConnection.prototype;
    RTCPeerConnection.prototype.createDataChannel = function (...options) {
      return watch(createDataChannel.apply(this, options));
    };
    window.sever = (offline) => {
      for (const connection of open) severed.add(connection);
      window.offline = offline;
    };
  });

test("connections that die unnoticed are replaced, and a long outage is shown", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const page = await openPage(t, browser, { viewport });
  await allowSevering(page);
  await enter(page, server, { name: "Ada" });
  const before = await playingOver(page, "rtc");

  await page.evaluate(() => window.sever(true));
  await card(page).getByText("Your seat is being held.").waitFor();
  assert.equal((await stats(page)).connected, false);
  await until("the game has been told", async () => (await totals(server)).away === 1);

  await page.evaluate(() => window.sever(false));
  await card(page).waitFor({ state: "hidden" });
  assert.equal(seatOf(await playingOver(page, "rtc")), seatOf(before));
  await playsOn(page);
  const { players, away } = await totals(server);
  assert.deepEqual([players, away], [1, 0]);
});

/** A TCP relay that never tells the server that a page has gone, until `closeStale()`. */
async function forgetfulRelay(t, server) {
  const [all, stale] = [[], []];
  const relay = createServer((page) => {
    const upstream = connect(new URL(server.url).port, "127.0.0.1");
    all.push(page, upstream);
    for (const socket of [page, upstream]) socket.on("error", () => {});
    const isCloseFrame = (bytes) => bytes[0] === 0x88;
    page.on("data", (bytes) => isCloseFrame(bytes) || upstream.write(bytes));
    upstream.on("data", (bytes) => page.write(bytes));
    page.on("close", () => stale.push(upstream));
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const destroy = (sockets) => sockets.map((socket) => socket.destroy());
  t.after(() => destroy(all) && relay.close());
  return { url: `http://127.0.0.1:${relay.address().port}/`, closeStale: () => destroy(stale) };
}

test("refreshing twice at once, before the old connection is known dead, leaves one seat", async (t) => {
  const server = await serve(t, ...NO_BOTS, "--set", "duel.seats=1");
  const relay = await forgetfulRelay(t, server);
  const page = await openPage(t, browser, { viewport });
  await enter(page, relay, { transport: "ws" });
  await press(page, "Play online");
  const before = await playing(page);
  const stored = await page.evaluate(() => JSON.parse(sessionStorage["tandem.stay.duel"]));
  assert.deepEqual(stored, { ...STORED.stay[1], way: { back: before.room } });

  await page.reload();
  await page.reload();
  assert.equal(seatOf(await playing(page)), seatOf(before));
  relay.closeStale();
  await playsOn(page);
  const { rooms, players, drops } = await totals(server);
  assert.deepEqual([rooms, players, drops], [1, 1, 0]);
});

async function freezeATab(t, transport) {
  const server = await serve(t, ...NO_BOTS, "--set", "duel.hold_seconds=0");
  const page = await openPage(t, browser, { viewport });
  await enter(page, server, { name: "Ada", transport });
  const before = await playingOver(page, transport);
  await page.keyboard.down("d");

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Debugger.enable");
  await devtools.send("Debugger.pause");
  await until("the game has been told", async () => (await totals(server)).away === 1);
  const { bytes_sent } = await totals(server);
  await sleep((FROZEN_SECONDS - 5) * 1000);
  const frozen = await totals(server);
  assert.deepEqual([frozen.players, frozen.bytes_sent], [1, bytes_sent]);

  await devtools.send("Debugger.resume");
  await until("it is current", async () => (await stats(page)).snapshot_tick > frozen.ticks);
  const back = await playingOver(page, transport);
  assert.equal(seatOf(back), seatOf(before));
  assert.ok(back.memory_bytes <= before.memory_bytes + 2 ** 19, `${back.memory_bytes}`);
  await playsOn(page);
}

test("a tab that is frozen with a key held keeps its seat, on either transport", async (t) => {
  await Promise.all([freezeATab(t, "ws"), freezeATab(t, "rtc")]);
});

test("a hidden tab whose timers have stopped lets go of its keys, and plays on", async (t) => {
  const server = await serve(t, ...NO_BOTS, "--set", "duel.hold_seconds=0");
  const page = await openPage(t, browser, { viewport });
  await enter(page, server, { name: "Ada" });
  await playingOver(page, "rtc");
  const { room } = await stats(page);
  const shots = async () => (await tablesOf(server, "duel", room)).Shot.length;
  await page.keyboard.down("Space");
  await until("it fires", shots);

  await page.evaluate(() => {
    window.setTimeout = window.requestAnimationFrame = () => 0;
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const { snapshots } = await stats(page);
  await until("seven seconds pass", async () => (await stats(page)).snapshots > snapshots + 140);
  assert.equal(await shots(), 0);
  const { players, drops } = await totals(server);
  assert.deepEqual([players, drops], [1, 0]);
  await playsOn(page);
});

test("a stopping server says why, and its pages come back together when it does", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const pages = [];
  for (const query of [{ room: "DEN" }, { room: "DEN" }, {}]) {
    pages.push(await openPage(t, browser, { viewport }));
    await enter(pages.at(-1), server, { name: "Ada", ...query });
    await playing(pages.at(-1));
    await pages.at(-1).evaluate(() => Object.assign(window, { samePage: true }).samePage);
  }
  await server.stop();
  for (const page of pages) await card(page).getByText("The server is shutting down.").waitFor();
  await press(pages[1], "Leave the game");

  const again = await server.restart();
  const [friend, stranger] = [
    await playingOver(pages[0], "rtc"),
    await playingOver(pages[2], "rtc"),
  ];
  assert.equal(friend.room, "DEN");
  const { rooms, totals } = (await stateOf(again)).games.duel;
  assert.deepEqual([rooms.map(({ code }) => code), totals.players], [[stranger.room], 2]);
  await playsOn(pages[0]);
  assert.equal(await pages[0].evaluate(() => window.samePage), true);
});

/** Makes the page's hellos those of another version, on as many loads as it is told. */
const beOutdated = (page, loads) =>
  page.addInitScript((loads) => {
    sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
    if (sessionStorage.loads > loads) return;
    const { send } = WebSocket.prototype;
    const schemaHashByte = 6;
    WebSocket.prototype.send = function (hello) {
      send.call(
        this,
        hello.map((byte, i) => (i === schemaHashByte ? ~byte : byte)),
      );
    };
  }, loads);
const loadsOf = (page) => page.evaluate(() => Number(sessionStorage.loads));

test("a page of another version reloads itself, and goes on into its room", async (t) => {
  const page = await openPage(t, browser, { viewport });
  await beOutdated(page, 1);
  await enter(page, await serve(t), {});
  await Promise.all([page.waitForEvent("load"), press(page, "Play online")]);
  await playing(page);
  assert.equal(await loadsOf(page), 2);
});

test("if that does not help, it says so and does not reload for ever", async (t) => {
  const page = await openPage(t, browser, { viewport });
  await beOutdated(page, 99);
  await enter(page, await serve(t), { name: "Ada" });
  await page.getByRole("alert").getByText("The game has been updated").waitFor();
  await page.getByRole("button", { name: "Reload" }).waitFor();
  assert.equal(await loadsOf(page), 2);
});

test("a page reloads when a restarted server has another build of the same fields", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const page = await openPage(t, browser, { viewport });
  await page.route("**/client.wasm", (route) =>
    route.request().method() === "HEAD"
      ? route.fulfill({ headers: { ETag: '"0123456789abcdef"' } })
      : route.continue(),
  );
  await enter(page, server, { name: "Ada" });
  await playing(page);
  await Promise.all([page.waitForEvent("load"), server.restart()]);
  await playing(page);
});
