import assert from "node:assert/strict";
import { after, test } from "node:test";
import { enter, hold, launch, openPage, playing, serve, stats, until } from "./harness.js";
import {
  colourOf,
  placesOf,
  seeAcrossArena,
  seeOwnShip,
  seeShip,
  watchPicture,
} from "./picture.js";

const browser = await launch();
after(() => browser.close());

const NO_BOTS = ["--set", "duel.bots=0"];

async function join(t, server, name, options) {
  const page = await openPage(t, browser, options);
  await watchPicture(page);
  await enter(page, server, { name, transport: "ws" });
  const { player } = await playing(page);
  return { page, player };
}

test("two pages see each other move", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const ada = await join(t, server, "Ada");
  const bob = await join(t, server, "Bob");
  for (const [left, right] of [
    [ada, bob],
    [bob, ada],
  ]) {
    await hold(left.page, "sa");
    await hold(right.page, "sd");
    await seeAcrossArena(left.page, right.player, 1);
    await seeAcrossArena(right.page, left.player, -1);
  }
  for (const { page } of [ada, bob]) {
    const { transport, checked, mismatches } = await stats(page);
    assert.equal(transport, "ws");
    assert.ok(checked > 0);
    assert.equal(mismatches, 0);
  }
});

test("on a slow and lossy link, one's own ship answers in the next frame", async (t) => {
  const server = await serve(t, ...NO_BOTS, "--rtt", "150", "--loss", "5");
  const { page, player } = await join(t, server, "Ada", { viewport: { width: 400, height: 400 } });
  await until("the view has been checked", async () => (await stats(page)).checked >= 3);
  await seeOwnShip(page, player);

  const [before, next] = await page.evaluate(async (colour) => {
    const ship = async () => (await nextFrame(colour)).filter(({ x, y }) => Math.hypot(x, y) < 40);
    const frames = [await ship()];
    // However late the next frame comes, the server cannot have heard of the key.
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = () => {};
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyD" }));
    // A frame must be at least a whole tick later to show all of that tick.
    for (const start = performance.now(); performance.now() - start < 35; );
    frames.push(await ship());
    WebSocket.prototype.send = send;
    return frames;
  }, colourOf(player));
  const rightmost = (places) =>
    Math.max(...places.filter(({ y }) => Math.abs(y) < 2).map(({ x }) => x));
  assert.ok(rightmost(next) > rightmost(before) + 2, "the nose should have swung to the right");

  const { checked } = await stats(page);
  await until("it has been checked again", async () => (await stats(page)).checked >= checked + 3);
  const { rtt_ms, mismatches } = await stats(page);
  assert.ok(rtt_ms >= 140, `the round trip was ${rtt_ms} ms`);
  assert.equal(mismatches, 0);
});

test("on a phone, one thumb moves and the other fires", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const ada = await join(t, server, "Ada", phone);
  const bob = await join(t, server, "Bob");
  const screen = await ada.page.context().newCDPSession(ada.page);
  const touch = (type, ...points) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });

  await hold(bob.page, "sd");
  await touch("touchStart", [120, 600]);
  await touch("touchMove", [60, 660]);
  await seeAcrossArena(bob.page, ada.player, -1);

  await touch("touchStart", [60, 660], [300, 700]);
  await touch("touchMove", [60, 660], [300, 640]);
  await seeShip(ada.page, ada.player, "firing up", ({ x, y }) => y < -80 && Math.abs(x) < 4);
});

test("a gamepad moves the ship", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const ada = await join(t, server, "Ada");
  const bob = await join(t, server, "Bob");
  await hold(bob.page, "sa");
  await ada.page.evaluate(() => {
    navigator.getGamepads = () => [null, { mapping: "standard", axes: [1, 1, 0, 0], buttons: [] }];
  });
  await seeAcrossArena(bob.page, ada.player, 1);
});

test("firing is heard, and stops when the page loses the focus", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const { page } = await join(t, server, "Ada");
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function () {
      const peak = Math.max(...this.buffer.getChannelData(0));
      window.heard.push({ peak, tick: window.tandem.stats().tick });
      start.call(this);
    };
  });
  await page.keyboard.down("Space");
  const heard = () => page.evaluate(() => window.heard);
  await until("shots are heard", async () => (await heard()).length >= 2);
  assert.ok((await heard())[0].peak > 0.05);

  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await until("two seconds pass in silence", async () => {
    const { tick } = await stats(page);
    return tick > (await heard()).at(-1).tick + 120;
  });
});

test("single player starts and goes on without the server", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, browser, { viewport: { width: 400, height: 400 } });
  await watchPicture(page);
  const fetched = ["client.wasm", "solo.wasm"].map((file) =>
    page.waitForEvent("requestfinished", (request) => request.url().endsWith(file)),
  );
  await enter(page, server, {});
  await Promise.all(fetched);
  await server.stop();
  await page.getByRole("button", { name: "Play alone" }).click();
  await playing(page);

  const { checked } = await stats(page);
  await until("it has been checked again", async () => (await stats(page)).checked >= checked + 2);
  const { transport, connected, mismatches, player } = await stats(page);
  assert.deepEqual([transport, connected, mismatches], ["local", true, 0]);
  await seeOwnShip(page, player);

  await page.getByRole("button", { name: "Leave the game" }).click();
  await page.getByRole("button", { name: "Play alone" }).click();
  await seeOwnShip(page, (await playing(page)).player);
});

test("the picture, text included, comes back after the graphics context is lost", async (t) => {
  const server = await serve(t, ...NO_BOTS);
  const { page, player } = await join(t, server, "WWWW");
  const seeName = () =>
    until("the name is above the ship", async () => {
      const white = await page.evaluate(() => nextFrame(0xffffff));
      return white.filter(({ x, y }) => Math.abs(x) < 40 && y < -20).length > 10;
    });
  await seeName();
  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    window.loser.loseContext();
    await new Promise((resolve) => canvas.addEventListener("webglcontextlost", resolve));
  });
  assert.deepEqual(await placesOf(page, player), []);
  const message = page.getByRole("alert").filter({ hasText: "The picture was lost" });
  await message.getByRole("button", { name: "Reload" }).waitFor();
  await page.evaluate(() => window.loser.restoreContext());
  await message.waitFor({ state: "hidden" });
  await seeOwnShip(page, player);
  await seeName();
});
