import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { enter, launch, openPage, playing, serve, stats, touchScreen, until } from "./harness.js";
import { seeText, textOf, watchPicture, watchText } from "./picture.js";

const browser = await launch();
after(() => browser.close());

/** With no teammate, a player comes to life just above a planet, and falls onto it. */
const ALONE = ["--set", "planets.bots=0", "--set", "planets.seed=1"];
const SMALL = { viewport: { width: 400, height: 300 } };

const OWN_DOT = 0xffd966;
const SHOT_CORES = { Decla: 0xdbf1ff, Red: 0xffded8 };

const DESKTOP = {
  name: "with keyboard and mouse",
  options: { viewport: { width: 1280, height: 720 } },
  minimap: { x: 1192, y: 88, radius: 74 },
  firstHint: "Move with WASD or the arrows",
  hands: async ({ keyboard, mouse }) => ({
    steer: (side) => keyboard.down(side > 0 ? "d" : "a"),
    async shoot([x, y]) {
      await mouse.move(640 + 200 * x, 360 + 200 * y);
      await mouse.down();
      await mouse.up();
    },
    async rest() {
      for (const key of "ad") await keyboard.up(key);
    },
    leap: () => keyboard.press("Space"),
    openScoreboard: () => keyboard.down("Tab"),
  }),
};

const PHONE = {
  name: "with two thumbs",
  options: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
  minimap: { x: 336, y: 106, radius: 44 },
  firstHint: "Drag on the left to move",
  async hands(page) {
    const touch = await touchScreen(page);
    let left;
    return {
      async steer(side) {
        left = [100 + 60 * side, 700];
        await touch("touchStart", [100, 700]);
        await touch("touchMove", left);
      },
      // The left thumb stays down, and must not turn the shot as the right one lifts.
      async shoot([x, y]) {
        const right = [290 + 50 * x, 600 + 50 * y];
        await touch("touchStart", left, [290, 600]);
        await touch("touchMove", left, right);
        await touch("touchEnd", null, right);
      },
      rest: () => touch("touchEnd"),
      leap: () => page.touchscreen.tap(336, 776),
      openScoreboard: () => page.touchscreen.tap(250, 30),
    };
  },
};

async function open(t, options) {
  const page = await openPage(t, browser, options);
  await watchPicture(page);
  await watchText(page);
  return page;
}

const join = (page, server, query) => enter(page, server, query, "planets");

/** Waits until the latest lines for a screen reader match. */
const hear = (page, pattern) =>
  until(`${pattern} is announced`, async () =>
    (await page.locator("#announcements").textContent()).match(pattern),
  );

const ownTeam = async (page) => (await hear(page, /You are on team (Decla|Red)\./))[1];

/** Where the own dot is on the minimap, in the map's radii from its middle. */
async function placeOnMap(page, map) {
  const dot = await until("the own dot is on the minimap", async () => {
    const found = await page.evaluate(
      async ([colour, { x, y, radius }]) => {
        const places = await nextFrame(colour);
        const scale = innerWidth / document.querySelector("canvas").width;
        return places
          .map((at) => [at.x * scale + innerWidth / 2 - x, at.y * scale + innerHeight / 2 - y])
          .filter((offset) => Math.hypot(...offset) < radius + 2);
      },
      [OWN_DOT, map],
    );
    return found.length > 0 && found;
  });
  const mean = (axis) => dot.reduce((sum, at) => sum + at[axis], 0) / dot.length / map.radius;
  return { x: mean(0), y: mean(1) };
}

/** Whether a shot is seen flying along `aim` within the next half second of the game. */
const shotFlies = (page, team, aim) =>
  page.evaluate(
    async ([colour, [aimX, aimY]]) => {
      const tick = () => window.tandem.stats().tick;
      const along = ({ x, y }) => x * aimX + y * aimY > Math.max(0.9 * Math.hypot(x, y), 30);
      for (const start = tick(); tick() < start + 100; ) {
        // Until the release has been sampled, the pale dots of the aim line are there too.
        const released = tick() >= start + 5;
        if ((await nextFrame(colour)).filter(along).length >= 4 && released) return true;
      }
      return false;
    },
    [SHOT_CORES[team], aim.map((part) => part / Math.hypot(...aim))],
  );

for (const device of [DESKTOP, PHONE]) {
  test(`${device.name}, a player leaps, moves, shoots and sees the scoreboard`, async (t) => {
    const server = await serve(t, ...ALONE);
    const page = await open(t, device.options);
    await join(page, server, { name: "Ada" });
    const team = await ownTeam(page);
    const hands = await device.hands(page);
    await seeText(page, device.firstHint);

    await hear(page, /You captured/);
    const ground = await placeOnMap(page, device.minimap);
    await until("the player has left the ground", async () => {
      await hands.leap();
      const { x, y } = await placeOnMap(page, device.minimap);
      return Math.hypot(x - ground.x, y - ground.y) > 0.05;
    });

    // Inwards first, where there is room, and then back.
    const inwards = ground.x > 0 ? -1 : 1;
    for (const side of [inwards, -inwards]) {
      const from = await placeOnMap(page, device.minimap);
      await hands.steer(side);
      await until(
        `the player has gone to side ${side}`,
        async () => side * ((await placeOnMap(page, device.minimap)).x - from.x) > 0.15,
      );
      await hands.rest();
    }

    await hands.steer(inwards);
    for (const aim of [
      [-inwards, 1],
      [inwards, -1],
    ]) {
      await until(`a shot flies along ${aim}`, async () => {
        await hands.shoot(aim);
        return shotFlies(page, team, aim);
      });
    }
    await hands.rest();

    assert.ok(!(await textOf(page)).includes("deaths"));
    await hands.openScoreboard();
    await seeText(page, "deaths");
    const { checked, mismatches } = await stats(page);
    assert.ok(checked > 0);
    assert.equal(mismatches, 0);

    // Hints that have been followed do not come back.
    await page.reload();
    await placeOnMap(page, device.minimap);
    const { frames } = await stats(page);
    await until(
      "a hint has had time to show",
      async () => (await stats(page)).frames > frames + 15,
    );
    assert.ok(!(await textOf(page)).includes(device.firstHint));
  });

  test(`${device.name}, a capture wins a short match, and the next one begins`, async (t) => {
    const server = await serve(t, ...ALONE, "--set", "planets.score_limit=4");
    const page = await open(t, device.options);
    await join(page, server, {});
    await page.getByLabel("Your name").fill("Grace");
    await page.getByRole("button", { name: "Play online" })[device === PHONE ? "tap" : "click"]();
    const team = await ownTeam(page);
    await seeText(page, `You are on team ${team === "Decla" ? "Decla (blue)" : team}`);
    await seeText(page, "Grace");

    await hear(page, new RegExp(`You captured \\w+\\..*Victory\\. ${team} wins\\.`));
    await seeText(page, "Victory");
    await seeText(page, "Best players");
    await hear(page, /Victory.*New match.*You captured/);
    assert.ok((await textOf(page)).some((line) => /^Next match in \d$/.test(line)));
  });
}

test("names in any script, with emoji or markup, show as typed", async (t) => {
  const server = await serve(t, ...ALONE);
  const names = ["<b>Zoë</b>&lt;", "李雷 سلام 👩‍🚀"];
  const pages = [];
  for (const name of names) {
    const page = await open(t, { viewport: { width: 500, height: 400 } });
    await join(page, server, { name });
    await playing(page);
    await page.keyboard.down("Tab");
    pages.push(page);
  }
  for (const page of pages) for (const name of names) await seeText(page, name);
});

test("a full match needs at most 300 KB gzipped and 64 MiB of memory", async (t) => {
  const server = await serve(t, "--set", "planets.score_limit=60");
  const page = await open(t, SMALL);
  const urls = new Set();
  page.on("response", (response) => urls.add(response.url()));
  await join(page, server, {});
  await page.getByRole("button", { name: "Play online" }).click();
  await hear(page, /wins\..*New match/);

  let download = 0;
  for (const url of urls) {
    download += gzipSync(await (await fetch(url)).arrayBuffer(), { level: 9 }).length;
  }
  const memory = (await stats(page)).memory_bytes;
  t.diagnostic(`${download} bytes to download, ${memory} bytes of WebAssembly memory`);
  assert.ok([...urls].some((url) => url.endsWith("client.wasm")));
  assert.ok(download <= 300_000, `${download} bytes`);
  assert.ok(memory > 0 && memory <= 64 * 2 ** 20, `${memory} bytes`);
});
