import assert from "node:assert/strict";
import { after, test } from "node:test";
import { enter, launch, openPage, playing, serve, stats, touchScreen, until } from "./harness.js";
import { seeText, textOf, watchPicture, watchText } from "./picture.js";

const browser = await launch();
after(() => browser.close());

const THORN_BLOSSOM = 0xf0588c;
const FINGERS = { hasTouch: true, isMobile: true };

// In points. `garden` is what the panels leave for the field, with the cards folded away.
const DESKTOP = {
  options: { viewport: { width: 1000, height: 540 } },
  garden: [0, 64, 760, 502],
  start: [500, 480],
  card: [880, 220],
};
const UPRIGHT = {
  options: { viewport: { width: 390, height: 844 }, ...FINGERS },
  garden: [0, 64, 390, 734],
  card: [195, 660],
  call: [235, 762],
  confirm: [150, 815],
  results: [22, 270, 368, 456],
};
const ON_ITS_SIDE = {
  options: { viewport: { width: 844, height: 390 }, ...FINGERS },
  garden: [178, 0, 844, 390],
  start: [620, 340],
  card: [730, 60],
  queue: [30, 262],
  call: [40, 190],
  confirm: [115, 305],
};

async function open(t, screen, options = {}) {
  const page = await openPage(t, browser, { ...screen.options, ...options });
  await watchPicture(page);
  await watchText(page);
  return page;
}

/** Where the middle of a tile is, and how large a tile is. The field is transposed if upright. */
function locate(screen, [x, y]) {
  const [left, top, right, bottom] = screen.garden;
  const [across, down, columns, rows] = screen === UPRIGHT ? [y, x, 13, 22] : [x, y, 22, 13];
  const size = Math.min((right - left - 4) / columns, (bottom - top - 4) / rows);
  const at = [
    (left + right) / 2 + (across + 0.5 - columns / 2) * size,
    (top + bottom) / 2 + (down + 0.5 - rows / 2) * size,
  ];
  return { at, size };
}

const tile = (screen, place) => locate(screen, place).at;

/** Ghosts and previews are translucent, so only a tower that the server has built counts. */
async function hasThorn(page, screen, place) {
  const { at, size } = locate(screen, place);
  const { width, height } = screen.options.viewport;
  const pixels = await page.evaluate((colour) => window.nextFrame(colour), THORN_BLOSSOM);
  const near = ({ x, y }) => Math.hypot(x + width / 2 - at[0], y + height / 2 - at[1]) < size / 2;
  return pixels.filter(near).length >= 5;
}

const seeThorn = (page, screen, place) =>
  until(`a thorn stands on ${place}`, () => hasThorn(page, screen, place));

const drawn = async (page, pattern) =>
  (await textOf(page)).map((line) => line.match(pattern)).findLast(Boolean);

const see = (page, pattern) => until(`${pattern} is in the picture`, () => drawn(page, pattern));

const heard = async (page, pattern) =>
  (await page.locator("#announcements").textContent()).match(pattern);

/** Repeats `act` until `probe` gives something: fresh cards and end screens ignore the first. */
const insist = (what, act, probe) =>
  until(what, async () => {
    await act();
    return probe();
  });

/** Waits until a gesture has been sampled and answered, and the field has stopped gliding. */
async function settle(page) {
  const { tick, frames } = await stats(page);
  await until("the page has caught up", async () => {
    const now = await stats(page);
    return now.tick > tick + 20 && now.frames > frames + 4;
  });
}

async function drag(page, from, to) {
  const touch = await touchScreen(page);
  await touch("touchStart", from);
  await touch("touchMove", to);
  await touch("touchEnd");
  await settle(page);
}

/** Gives the card's name. A first offer is all towers. */
async function pickCard(page, press) {
  await see(page, /^Reroll$/);
  await settle(page);
  await press();
  const [, name] = await until("a card is taken", () => heard(page, /You took ([\w ]+)\./));
  await settle(page);
  return name;
}

/** The ink within a box of the next frame, as a line of "#" and " " for each row of pixels. */
const inkIn = (page, box) =>
  page.evaluate(async ([left, top, right, bottom]) => {
    await new Promise(requestAnimationFrame);
    const [width, height] = [right - left, bottom - top];
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(document.querySelector("canvas"), -left, -top);
    const { data } = copy.getImageData(0, 0, width, height);
    const dot = (x, y) => (data[4 * (y * width + x)] < 150 ? "#" : " ");
    const line = (y) => Array.from({ length: width }, (_, x) => dot(x, y)).join("");
    return Array.from({ length: height }, (_, y) => line(y)).join("\n");
  }, box);

test("a guest joins a run by its link, the host leaves and returns, and both see one end", async (t) => {
  const server = await serve(t, "--rtt", "150", "--set", "towers.lives=10");
  const [hostTile, guestTile] = [
    [3, 3],
    [8, 8],
  ];

  const host = await open(t, DESKTOP, { permissions: ["clipboard-read", "clipboard-write"] });
  await enter(host, server, {}, "towers");
  await host.getByLabel("Your name").fill("Ada");
  await host.getByRole("button", { name: "Create a room" }).click();
  await host.getByRole("button", { name: "Copy link" }).click();
  await host.getByRole("button", { name: "Copied" }).waitFor();
  const link = await host.evaluate(() => navigator.clipboard.readText());
  await host.getByRole("button", { name: "Done" }).click();
  await seeText(host, `Room ${new URL(link).searchParams.get("room")}`);
  const { player } = await stats(host);

  // Alone, the host starts, keeps one tower in the queue, builds the other, and gains a level.
  await host.mouse.click(...DESKTOP.start);
  const queued = await pickCard(host, () => host.mouse.click(...DESKTOP.card));
  assert.ok(!(await hasThorn(host, DESKTOP, hostTile)));
  await host.mouse.click(...tile(DESKTOP, hostTile));
  await host.keyboard.press("n");
  await seeText(host, "Wave 1 / 20");
  let sweeps = 0;
  await insist(
    "the host has gathered a level",
    () => host.mouse.move(...tile(DESKTOP, [1 + (Math.floor(sweeps++ / 3) % 6), 2])),
    () => drawn(host, /^Level 2$/),
  );
  await host.mouse.move(...DESKTOP.card);

  const guest = await open(t, UPRIGHT);
  await guest.goto(`${link}&quality=low`);
  await guest.getByLabel("Your name").fill("Grace");
  await guest.getByRole("button", { name: "Join the room" }).tap();
  await see(guest, /^Wave [1-9] \/ 20$/);
  await see(host, /Grace.* joined/);
  await pickCard(guest, () => guest.touchscreen.tap(...UPRIGHT.card));
  await seeThorn(guest, UPRIGHT, hostTile);

  // A sweep from a tower to the grass moves nothing and builds nothing. A tap only proposes.
  await drag(guest, tile(UPRIGHT, hostTile), tile(UPRIGHT, [4, 4]));
  assert.ok(!(await drawn(guest, /^(Build|Move) /)));
  await guest.touchscreen.tap(...tile(UPRIGHT, guestTile));
  await seeText(guest, "Build Thorn");
  await settle(guest);
  assert.ok(!(await hasThorn(host, DESKTOP, guestTile)));
  await guest.touchscreen.tap(...UPRIGHT.confirm);
  await settle(guest);
  // The guest's cursor would hide it.
  await drag(guest, tile(UPRIGHT, [12, 5]), tile(UPRIGHT, [17, 5]));
  await seeThorn(host, DESKTOP, guestTile);
  await seeThorn(host, DESKTOP, hostTile);

  await host.getByRole("button", { name: "Leave the game" }).click();
  await host.goto("about:blank");
  await see(guest, /Ada.* left/);
  const wave = async (page) => Number((await see(page, /^Wave (\d+) \/ 20$/))[1]);
  const waveLeft = await wave(guest);
  await insist(
    "another wave comes without the host",
    () => guest.touchscreen.tap(...UPRIGHT.call),
    async () => (await wave(guest)) > waveLeft,
  );
  await host.goto(`${link}&quality=low`);
  await host.getByRole("button", { name: "Join the room" }).click();
  assert.equal((await playing(host)).player, player);
  await see(guest, /Ada.* is back/);
  assert.ok(Number((await see(host, /^Level (\d+)$/))[1]) >= 2);
  assert.equal((await see(host, /^Next: (.+)/))[1], queued === "Bramble" ? "Thorn" : queued);
  assert.ok((await wave(host)) > waveLeft);

  for (const speed of ["2×", "3×"]) {
    await host.keyboard.press("f");
    await seeText(guest, speed);
  }
  const lost = /^The bugs got the honey!$/;
  await insist(
    "the run is lost",
    () => host.keyboard.press("n"),
    () => drawn(host, lost),
  );
  await see(guest, lost);
  await see(guest, /^Waiting for .Ada. to start$/);

  // At one size, the results have the same ink: only the honey frame around the own row differs.
  await host.setViewportSize(UPRIGHT.options.viewport);
  await settle(host);
  const results = await inkIn(guest, UPRIGHT.results);
  assert.match(results.split("\n").slice(-25).join(""), /#/, "the second player's row is there");
  assert.equal(await inkIn(host, UPRIGHT.results), results);
  await host.setViewportSize(DESKTOP.options.viewport);

  await insist(
    "a new run begins",
    () => host.keyboard.press("Enter"),
    () => drawn(guest, /^Get ready$/),
  );
  await settle(host);
  assert.ok(!(await hasThorn(host, DESKTOP, hostTile)));
  await host.mouse.click(...tile(DESKTOP, guestTile));
  await host.mouse.move(...DESKTOP.card);
  await seeThorn(host, DESKTOP, guestTile);
});

test("with the server stopped, a lone player starts, builds, moves a tower and goes on", async (t) => {
  const server = await serve(t);
  const screen = ON_ITS_SIDE;
  const page = await open(t, screen);
  await enter(page, server, {}, "towers");
  await page.getByRole("button", { name: "Play alone" }).tap();
  assert.equal((await playing(page)).transport, "local");
  await server.stop();

  await seeText(page, "Start");
  assert.ok(!(await drawn(page, /^Room /)));
  await page.touchscreen.tap(...screen.start);
  await pickCard(page, () => page.touchscreen.tap(...screen.card));

  // A carried tower is held out to the right of the finger.
  const fingerFor = (place) => [tile(screen, place)[0] - 56, tile(screen, place)[1]];
  await drag(page, screen.queue, fingerFor([8, 4]));
  await seeThorn(page, screen, [8, 4]);
  await page.touchscreen.tap(...tile(screen, [8, 4]));
  await seeText(page, "Attacks a second");
  await drag(page, tile(screen, [8, 4]), fingerFor([3, 3]));
  await seeText(page, "Move Thorn");
  await page.touchscreen.tap(...screen.confirm);
  await seeThorn(page, screen, [3, 3]);
  assert.ok(!(await hasThorn(page, screen, [8, 4])));

  await page.touchscreen.tap(...screen.call);
  await seeText(page, "Wave 1 / 20");
  await insist(
    "the orbs have brought a level",
    async () => {
      for (const x of [1, 3, 5]) await drag(page, tile(screen, [x - 1, 2]), tile(screen, [x, 2]));
    },
    () => drawn(page, /^Level 2$/),
  );
  await seeText(page, "Pick!");
});
