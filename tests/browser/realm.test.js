// Realm tells a screen reader what happens, and these tests steer by that.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  enter,
  launch,
  openPage,
  playing,
  serveProgram,
  stateOf,
  stats,
  touchScreen,
  until,
} from "./harness.js";
import { seeText, watchText } from "./picture.js";

const browser = await launch();
after(() => browser.close());

const CHUNK = 32;
/** How far beyond a chunk's edge a hero must be for their nine chunks to follow. */
const SLACK = 4;
const SMALL = { width: 320, height: 200 };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Heroes appear on a hill in open land, and nothing disturbs them. */
const QUIET = Object.entries({
  seed: 1,
  land_seed: 253,
  spawn_distance: 0,
  bots: 0,
  creatures: 0,
  hill_seconds: 3600,
  glitch_interval_seconds: 3600,
}).flatMap(([key, value]) => ["--set", `realm.${key}=${value}`]);

const serveRealm = (t) => serveProgram(t, "realm", ...QUIET);

/** The page keeps only the last few announcements; its `said` keeps them until they are heard. */
async function open(t, options = { viewport: SMALL }) {
  const page = await openPage(t, browser, options);
  await page.addInitScript(() => {
    window.said = [];
    new MutationObserver((changes) => {
      for (const { target, addedNodes } of changes) {
        if (target.id === "announcements")
          window.said.push(...[...addedNodes].map((p) => p.textContent));
      }
    }).observe(document, { childList: true, subtree: true });
  });
  return page;
}

/** Waits for a line that matches, and forgets it and all before it. */
const hear = (page, pattern) =>
  until(`the page says ${pattern}`, () =>
    page.evaluate((wanted) => {
      const at = window.said.findIndex((line) => wanted.test(line));
      return at >= 0 && [...window.said.splice(0, at + 1)[at].match(wanted)];
    }, pattern),
  );

async function join(page, server, name) {
  await enter(page, server, { name }, "realm");
  await playing(page);
  await hear(page, /walk/i);
}

async function pressAndHear(page, key, pattern) {
  await page.keyboard.press(key);
  return hear(page, pattern);
}

/** The hero's column of tiles. Columns 0 to 31 are one chunk's. */
const column = async (page) => Number((await pressAndHear(page, "c", /^You are at (-?\d+),/))[1]);

const aim = (page, x, y) => page.mouse.move(SMALL.width / 2 + x * 150, SMALL.height / 2 + y * 40);

/** With a key: on so small a screen, the interface lies under the mouse. */
async function useUntil(page, pattern) {
  await page.keyboard.down("f");
  await hear(page, pattern);
  await page.keyboard.up("f");
}

/** Until the server has had all that was pressed, and the hero stands still. */
async function settle(page, ticks = 10) {
  const { tick, frames } = await stats(page);
  await until("the page has caught up", async () => {
    const now = await stats(page);
    return now.tick > tick + ticks && now.frames > frames + 1;
  });
}

/** Walks along a row of tiles to `goal` or a little beyond, and digs through what is in the way. */
async function march(page, goal) {
  const way = Math.sign(goal - (await column(page)));
  const keys = [way > 0 ? "d" : "a", "f"];
  await aim(page, way, 0);
  await settle(page, 2);
  for (const key of keys) await page.keyboard.down(key);
  await until(
    `the hero passes column ${goal}`,
    async () => ((await column(page)) - goal) * way >= 0,
  );
  for (const key of keys) await page.keyboard.up(key);
}

/** A tap of a key is a step of about a quarter of a tile. */
const stepTo = (page, goal) =>
  until(`the hero stands in column ${goal}`, async () => {
    if ((await column(page)) === goal) await settle(page);
    const gap = goal - (await column(page));
    if (gap !== 0) await page.keyboard.press(gap > 0 ? "d" : "a");
    return gap === 0;
  });

async function storeOf(server) {
  const state = await (await fetch(`${server.url}state`)).json();
  return state.games.realm.rooms[0].store;
}

test("a wall, and a chest with a potion, outlast their chunk's unloading and a killed server", async (t) => {
  const server = await serveRealm(t);
  const page = await open(t);
  await join(page, server, "Ada");
  const home = await column(page);

  await aim(page, 0, 1);
  await pressAndHear(page, "4", /^Wall: /);
  await useUntil(page, /^Wall built/);
  await aim(page, 0, -1);
  await pressAndHear(page, "5", /^Chest: 8 blocks/);
  await useUntil(page, /^A chest is in reach/);
  await pressAndHear(page, "e", /^Pack: Short bow, Small potion\.$/);
  await hear(page, /^Chest: empty\.$/);
  await pressAndHear(page, "ArrowRight", /^Short bow/);
  await pressAndHear(page, "ArrowRight", /^Small potion/);
  await pressAndHear(page, "f", /^Chest: Small potion\.$/);
  await page.keyboard.press("Escape");
  await pressAndHear(page, "1", /^Sword/);

  // Two chunks on, by the shorter way, home is no longer among the nine.
  const edge = Math.floor(home / CHUNK) * CHUNK;
  const way = home - edge >= CHUNK / 2 ? 1 : -1;
  await march(page, edge + CHUNK / 2 + way * (1.5 * CHUNK + SLACK + 2));
  await until("both columns of chunks behind the hero are unloaded", async () => {
    const store = await storeOf(server);
    return store.chunk_unloads >= 6 && store.loaded_chunks === 9;
  });
  const away = await column(page);

  const restarted = await server.restart("SIGKILL");
  await until("it is back", async () => (await stateOf(restarted)).games.realm.totals.players > 0);
  await playing(page);
  await settle(page);
  assert.equal(await column(page), away);
  await march(page, home + 3 * way);
  await stepTo(page, home);

  await pressAndHear(page, "e", /^Pack: Short bow(?!.*Small potion)/);
  await hear(page, /^Chest: Small potion\.$/);
  await page.keyboard.press("Escape");
  await aim(page, 0, 1);
  await useUntil(page, /^Wall broken/);
  assert.equal((await stats(page)).mismatches, 0);
});

test("on a phone, thumbs build, stow, walk and chat, and what is said stays text", async (t) => {
  const server = await serveRealm(t);
  const phone = await open(t, PHONE);
  await join(phone, server, "Grace");
  const touch = await touchScreen(phone);
  const tap = async (at, pattern) => {
    await phone.touchscreen.tap(...at);
    return hear(phone, pattern);
  };
  const [chestTool, minimap, pack, chat, firstSlot] = [
    [276, 609],
    [308, 108],
    [330, 182],
    [330, 274],
    [206, 202],
  ];

  // A tap on the interface uses no tool, and a drag builds only when it ends.
  await tap(chestTool, /^Chest: 8 blocks/);
  const [, home] = await tap(minimap, /^Map\. You are at (-?\d+),/);
  await phone.touchscreen.tap(340, 20);
  await settle(phone);
  await touch("touchStart", [250, 450]);
  await touch("touchMove", [250, 400]);
  await settle(phone);
  assert.doesNotMatch(await phone.evaluate(() => window.said.join()), /built/);
  await touch("touchEnd");
  await until("the chest stands", async () => {
    await settle(phone, 20);
    const built = await phone.evaluate(() => window.said.includes("A chest is in reach."));
    // A page that stalls sends its input too late. A tap tries the same tile again.
    if (!built) await phone.touchscreen.tap(250, 450);
    return built;
  });
  await tap(pack, /^Chest: empty/);
  await tap(firstSlot, /^Chest: Short bow\.$/);

  await touch("touchStart", [100, 450]);
  await touch("touchMove", [40, 450]);
  await hear(phone, /^The chest is out of reach/);
  await touch("touchEnd");
  const [, now] = await tap(minimap, /^Map\. You are at (-?\d+),/);
  assert.ok(Number(now) < Number(home));
  await phone.touchscreen.tap(340, 20);

  const desk = await open(t);
  await watchText(desk);
  await join(desk, server, "Ada");
  await phone.touchscreen.tap(...chat);
  await phone.getByLabel("Say to those nearby").fill("<b>hi</b> 世界");
  await phone.keyboard.press("Enter");
  await hear(desk, /^.Grace. says: <b>hi<\/b> 世界$/);
  await seeText(desk, "<b>hi</b> 世界");
  assert.equal(await desk.locator("#announcements b").count(), 0);
});

test("with the server stopped, a lone player plays on a gamepad", async (t) => {
  const server = await serveRealm(t);
  const page = await open(t);
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 16 }, () => ({ pressed: false, value: 0 }));
    window.pad = { connected: true, mapping: "standard", index: 0, axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  });
  const [x, y, rightBumper, right] = [2, 3, 5, 15];
  const press = async (button, pattern) => {
    const set = (pressed) =>
      page.evaluate((state) => Object.assign(window.pad.buttons[state.button], state), {
        button,
        pressed,
        value: Number(pressed),
      });
    await set(true);
    await hear(page, pattern);
    await set(false);
    await settle(page, 2);
  };
  await enter(page, server, {}, "realm");
  await page.getByRole("button", { name: "Play alone" }).click();
  assert.equal((await playing(page)).transport, "local");
  await server.stop();
  await hear(page, /walk/i);

  await press(rightBumper, /^Bow/);
  await press(y, /^Pack: Short bow, Small potion/);
  await press(right, /^Small potion/);
  await press(x, /^Dropped: Small potion/);
});
