import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { enter, launch, openPage, playing, serve, stateOf, stats, until } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const STORED = JSON.parse(readFileSync(new URL("stored.json", import.meta.url)));
const viewport = { width: 360, height: 400 };
const NO_BOTS = ["--set", "duel.bots=0"];

const button = (page, name) => page.getByRole("button", { name, exact: true });
const press = (page, name) => button(page, name).click();
const roomInAddress = (page) => new URL(page.url()).searchParams.get("room");
const seeNoSuchRoom = (page) => page.getByRole("alert").getByText("No such room").waitFor();
const seatsOf = (page, shelf) =>
  page.evaluate((shelf) => JSON.parse(window[shelf]["tandem.seats.duel"]), shelf);

async function visit(t, server, query, game) {
  const page = await openPage(t, browser, { viewport });
  await enter(page, server, query, game);
  return page;
}

async function typeCode(page, text) {
  await page.getByLabel("Room code").fill(text);
  await page.keyboard.press("Enter");
}

test("a created room gives its link to copy or share, with or without a clipboard API", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await openPage(t, browser, { viewport, permissions });
  await enter(page, server, {});
  await press(page, "Create a room");
  const { room } = await playing(page);
  const link = `${server.url}duel/?room=${room}`;
  assert.match(room, /^\w{6}$/);
  assert.equal(roomInAddress(page), room);
  await page.getByRole("dialog").getByText(room).waitFor();

  const copied = async () => {
    await page.evaluate(() => board.writeText("something else"));
    await press(page, "Copy link");
    await button(page, "Copied").waitFor();
    return page.evaluate(() => board.readText());
  };
  await page.evaluate(() => Object.assign(window, { board: navigator.clipboard }).name);
  assert.equal(await copied(), link);
  await press(page, "Done");

  // As on plain HTTP, and as on a phone.
  await page.evaluate(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    navigator.share = async ({ url }) => Object.assign(window, { shared: url });
  });
  await press(page, "Invite friends");
  assert.equal(await copied(), link);
  await press(page, "Share");
  assert.equal(await page.evaluate(() => window.shared), link);
});

test("a typed code must exist, however loosely it is typed, and a link may be pasted", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const host = await visit(t, server, { name: "Ada", room: "k0s-28" });
  assert.equal((await playing(host)).room, "K0S-28");

  const guest = await visit(t, server, {});
  await typeCode(guest, "k0s-29");
  await seeNoSuchRoom(guest);
  await press(guest, "Correct the code");
  assert.equal(await guest.getByLabel("Room code").inputValue(), "k0s-29");
  await typeCode(guest, " кo5 ｚb ");
  const { room, player } = await playing(guest);
  assert.deepEqual([room, player, roomInAddress(guest)], ["K0S-28", 2, "K0S-28"]);
  assert.equal(await guest.getByRole("dialog").isVisible(), false);

  await press(guest, "Leave the game");
  await press(guest, "Change");
  await typeCode(guest, `Come and play! ${server.url}duel/?quality=low&room=K0S-28 (now)`);
  const again = await playing(guest);
  assert.deepEqual([again.room, again.player], ["K0S-28", 2]);

  await press(guest, "Leave the game");
  await press(guest, "Change");
  await press(guest, "Play online");
  assert.notEqual((await playing(guest)).room, "K0S-28");
  assert.equal(roomInAddress(guest), null);
  assert.equal(await button(guest, "Invite friends").isVisible(), false);
});

test("a reload keeps the seat, a second tab gets another, and a closed tab's comes back", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const query = { name: "Ada", room: "DEN" };
  const first = await visit(t, server, query);
  const { player } = await playing(first);
  const openTab = async () => {
    const tab = await first.context().newPage();
    await enter(tab, server, query);
    return tab;
  };
  const second = await openTab();
  assert.notEqual((await playing(second)).player, player);
  assert.equal((await stats(first)).connected, true);

  await first.reload();
  assert.equal((await playing(first)).player, player);
  await first.goto("about:blank");
  await until("it is away", async () => (await stateOf(server)).games.duel.totals.away === 1);
  assert.equal((await playing(await openTab())).player, player);
});

test("version 1 of the stored seats is read and written, and holds 8", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const pinned = STORED.seats[1];
  const [{ room, token }] = pinned.seats;
  const older = [..."ABCDEFGH"].map((room) => ({ room, token }));
  const page = await visit(t, server, {});
  await page.evaluate(
    (record) => localStorage.setItem("tandem.seats.duel", record),
    JSON.stringify({
      ...pinned,
      seats: [null, { room, token: "short" }, ...older, ...pinned.seats],
    }),
  );
  await page.addInitScript(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (datagram) {
      window.hello ??= [...datagram];
      send.call(this, datagram);
    };
  });
  await enter(page, server, { name: "Ada", room });
  await playing(page);
  const bits = (bytes) =>
    bytes.flatMap((byte) => [...Array(8).keys()].map((i) => (byte >> i) & 1)).join("");
  assert.ok(bits(await page.evaluate(() => window.hello)).includes(bits(token)));

  const ofTab = await seatsOf(page, "sessionStorage");
  const issued = ofTab.seats[0].token;
  assert.equal(issued.length, token.length);
  assert.deepEqual(ofTab, { ...pinned, seats: [{ room, token: issued }] });
  const seats = [...ofTab.seats, ...older.slice(0, 7)];
  assert.deepEqual(await seatsOf(page, "localStorage"), { ...pinned, seats });
});

test("a game that is played by code creates rooms, and its links open none", async (t) => {
  const server = await serve(t);
  const page = await visit(t, server, {}, "towers");
  assert.equal(await page.locator(".primary:visible").textContent(), "Create a room");
  assert.equal(await button(page, "Play online").count(), 0);

  await enter(page, server, { room: "GONE" }, "towers");
  await press(page, "Join the room");
  await seeNoSuchRoom(page);
  await press(page, "Create a room");
  await page.getByRole("dialog").waitFor();
  const { room } = await stats(page);
  assert.equal(roomInAddress(page), room);
  assert.notEqual(room, "GONE");

  await enter(page, server, { name: "Ada" }, "towers");
  const next = await playing(page);
  assert.notEqual(next.room, room);
  assert.equal(await page.getByRole("dialog").isVisible(), false);
  await press(page, "Invite friends");
  assert.equal(
    await page.getByLabel("Link to this room").inputValue(),
    `${server.url}towers/?room=${next.room}`,
  );
});

test("a page that waits in a sleeping room hardly speaks, and shows no trouble", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, browser);
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", () => sent.push(performance.now())));
  await enter(page, server, { name: "Ada", transport: "ws" }, "towers");
  await playing(page);
  await until("four seconds take at most 8 packets", () => {
    const since = performance.now() - 4000;
    return sent[0] < since && sent.filter((time) => time > since).length <= 8;
  });
  assert.equal((await stats(page)).connected, true);
  assert.equal(await page.getByText("Reconnecting").isVisible(), false);
});
