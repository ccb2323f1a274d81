// Pages in a network of real servers. The tests steer by the inspector's tables.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startPostgres } from "../portals/postgres.mjs";
import { only, playersAt, setting, startNetwork } from "../portals/servers.mjs";
import {
  enter,
  hold,
  launch,
  openPage,
  playing,
  serve,
  stats,
  tablesOf,
  touchScreen,
  until,
} from "./harness.js";
import { seeText, watchText } from "./picture.js";

const browser = await launch();
after(() => browser.close());

const SMALL = { width: 320, height: 200 };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Heroes appear on a hill in open land, and nothing disturbs them. */
const QUIET = ["realm", "tundra"].flatMap((world) =>
  setting(
    Object.fromEntries(
      Object.entries({
        seed: 1,
        land_seed: 253,
        spawn_distance: 0,
        bots: 0,
        creatures: 0,
        hill_seconds: 3600,
        glitch_interval_seconds: 3600,
      }).map(([key, value]) => [`${world}.${key}`, value]),
    ),
  ),
);

async function arriveIn(page, server, game) {
  await page.waitForURL((url) => url.href.startsWith(`${server.url}${game}/`));
  await page.waitForFunction(() => window.tandem);
  await playing(page);
  assert.equal(
    await page.evaluate(() => location.hash),
    "",
    "the ticket is not left in the address",
  );
}

/** Of the only player in that world. */
async function heroIn(server, world) {
  const { Hero, Pack, Badge, Loot, Portal } = await tablesOf(server, world, "WORLD");
  return {
    pos: Hero[0]?.fields.pos,
    pack: Pack[0]?.fields,
    name: Badge[0]?.fields.name,
    Loot,
    Portal,
  };
}

/** It digs through what is in the way, until `done` or the hero has left. */
async function walk(page, server, world, goal, done) {
  await page.keyboard.down("f");
  await until(`the hero has walked to ${goal.x}, ${goal.y}`, async () => {
    const hero = await heroIn(server, world);
    if (!hero.pos) return true;
    const [x, y] = [goal.x - hero.pos.x, goal.y - hero.pos.y];
    if (done(hero, Math.hypot(x, y))) return true;
    const far = Math.max(Math.abs(x), Math.abs(y));
    await page.mouse.move(SMALL.width / 2 + (40 * x) / far, SMALL.height / 2 + (40 * y) / far);
    const along = (way, less, more) => (Math.abs(way) < far / 2 ? "" : way < 0 ? less : more);
    await hold(page, along(x, "a", "d") + along(y, "w", "s"));
    return false;
  });
  await page.keyboard.up("f");
  await hold(page, "");
}

async function goThroughPortal(page, server, world, place) {
  const { pos } = await until(`the portal to ${place} is open`, async () => {
    const portal = (await heroIn(server, world)).Portal.find(
      ({ fields }) => fields.sign.place === place,
    );
    return portal?.fields.sign.barrier === "none" && portal.fields;
  });
  await walk(page, server, world, { x: pos.x, y: pos.y + 3 }, (_, away) => away < 1);
  await walk(page, server, world, pos, () => false);
}

test("an item goes to the other realm, to planets and back, across two processes, with a trophy", async (t) => {
  const shortMatch = setting({ "planets.bots": 0, "planets.score_limit": 1 });
  const [first, second] = await startNetwork(
    t,
    await startPostgres(t),
    [...only("realm", "planets"), ...QUIET, ...shortMatch],
    [...only("tundra"), ...QUIET],
  );
  const page = await openPage(t, browser, { viewport: SMALL });
  await enter(page, first, { name: "Zoë" }, "realm");
  await playing(page);

  const loot = await until("there is something to find", async () => {
    const { pos, Loot } = await heroIn(first, "realm");
    const away = ({ fields }) => Math.hypot(fields.pos.x - pos.x, fields.pos.y - pos.y);
    return Loot.filter(({ fields }) => fields.pos.y > pos.y - 5).sort(
      (a, b) => away(a) - away(b),
    )[0]?.fields;
  });
  const hasIt = ({ pack }) => pack.items.some(({ serial }) => serial === loot.item.serial);
  await walk(page, first, "realm", loot.pos, hasIt);

  await goThroughPortal(page, first, "realm", "tundra");
  await arriveIn(page, second, "tundra");
  const abroad = await heroIn(second, "tundra");
  assert.deepEqual([abroad.name, hasIt(abroad)], ["Zoë", true]);
  assert.equal((await tablesOf(second, "tundra", "WORLD")).Land[0].fields.biome, "tundra");

  await goThroughPortal(page, second, "tundra", "planets");
  await arriveIn(page, first, "planets");
  await page.reload();
  const { room } = await playing(page);
  assert.equal(await playersAt(first, "planets"), 1, "a refresh keeps the visit");
  await until(
    "she has won",
    async () => (await tablesOf(first, "planets", room)).Visit[0].fields.won.planets > 0,
  );
  await page.keyboard.press("h");
  await arriveIn(page, second, "tundra");

  await goThroughPortal(page, second, "tundra", "realm");
  await arriveIn(page, first, "realm");
  const home = await heroIn(first, "realm");
  assert.deepEqual([home.name, hasIt(home), home.pack.trophies.planets], ["Zoë", true, 1]);
  assert.equal(await playersAt(second, "tundra"), 0);
});

test("on one process and a phone, a portal shows where it leads, and towers has a way back", async (t) => {
  const server = await serve(t, ...QUIET);
  const page = await openPage(t, browser, PHONE);
  await watchText(page);
  await enter(page, server, { name: "Ada" }, "realm");
  await playing(page);
  const touch = await touchScreen(page);
  await touch("touchStart", [80, 480]);
  await touch("touchMove", [80, 400]);
  await seeText(page, "Towers");
  await arriveIn(page, server, "towers");
  await touch("touchEnd");

  await seeText(page, "Go home");
  await touch("touchStart", [200, 32]);
  await touch("touchEnd");
  await arriveIn(page, server, "realm");
  assert.equal((await heroIn(server, "realm")).pack.items.length, 2);
});

test("a traveller that version 1 stored in the tab is still that player", async (t) => {
  const { traveller } = JSON.parse(readFileSync(new URL("stored.json", import.meta.url)));
  const server = await serve(t, ...QUIET);
  const page = await openPage(t, browser, { viewport: SMALL });
  await page.addInitScript(
    (record) => sessionStorage.setItem("tandem.traveller", record),
    JSON.stringify(traveller[1]),
  );
  await enter(page, server, { name: "" }, "realm");
  await playing(page);
  assert.equal((await heroIn(server, "realm")).name, "Zoë");
  const kept = await page.evaluate(() => localStorage.getItem("tandem.identity.realm"));
  assert.deepEqual(JSON.parse(kept).token, traveller[1].token);
});

test("any server lists the network and finds a room, and a page follows its world to another", async (t) => {
  const named = (name) => [...setting({ "server.name": name }), ...QUIET];
  const [first, second] = await startNetwork(
    t,
    await startPostgres(t),
    named("Oslo"),
    named("Lima"),
  );
  const [settler, host, friend] = await Promise.all(
    [SMALL, SMALL, SMALL].map((viewport) => openPage(t, browser, { viewport })),
  );

  await enter(host, second, { name: "Ada" }, "towers");
  const { room } = await playing(host);
  await friend.goto(first.url);
  await friend.getByRole("link", { name: /Lima/ }).waitFor();
  await friend
    .getByRole("link", { name: /Towers.*1 playing/ })
    .first()
    .waitFor();
  await enter(friend, first, { name: "Bob", room }, "towers");
  assert.equal((await playing(friend)).room, room);
  assert.equal(await playersAt(second, "towers"), 2);
  await Promise.all([host.close(), friend.close()]);

  await enter(settler, first, { name: "Cy" }, "realm");
  await playing(settler);
  const { pack } = await heroIn(first, "realm");
  const { tick } = await stats(settler);
  await until("that is saved", async () => (await stats(settler)).tick > tick + 50);
  await first.stop("SIGKILL");
  await until("the world is on the other", () => playersAt(second, "realm"));
  await playing(settler);
  assert.deepEqual((await heroIn(second, "realm")).pack, pack);
});
