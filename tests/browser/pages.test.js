import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { enter, launch, openPage, playing, serve, stateOf, until } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const viewport = { width: 400, height: 480 };
// Short enough for the ranking to show it whole in any font.
const MARKUP = "<i>é🚀";

const seeNotice = (page, title) => page.getByRole("alert").getByText(title).waitFor();
const press = (page, name) => page.getByRole("button", { name }).click();

test("the front page leads into a game, which remembers the name", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, browser, { viewport });
  await page.goto(server.url);
  await page.getByRole("link", { name: "Duel" }).click();
  await page.getByLabel("Your name").fill("Ada");
  await page.keyboard.press("Enter");
  await playing(page);

  const front = await openPage(t, browser, { viewport });
  await front.goto(server.url);
  await front.getByText("1 playing").waitFor();

  await press(page, "Leave the game");
  await page.reload();
  await page.getByRole("button", { name: "Play online" }).waitFor();
  assert.equal(await page.getByLabel("Your name").inputValue(), "Ada");
});

test("playing online takes under 100 KB gzipped, without the server's rules", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, browser);
  const responses = [];
  page.on("response", (response) => responses.push(response.url()));
  await enter(page, server, { name: "Ada" });
  await playing(page);

  let total = 0;
  for (const url of new Set(responses)) {
    assert.ok(url.startsWith(`${server.url}duel/`) && !url.endsWith("solo.wasm"), url);
    total += gzipSync(await (await fetch(url)).arrayBuffer(), { level: 9 }).length;
  }
  t.diagnostic(`${total} bytes`);
  assert.ok(responses.some((url) => url.endsWith("client.wasm")));
  assert.ok(total < 100_000, `${total} bytes`);
});

test("the join screen describes the game, and play does not wait for its cover", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, browser, { viewport });
  const held = [];
  await page.route("**/cover.svg", (route) => held.push(route));
  await page.goto(`${server.url}duel/`, { waitUntil: "domcontentloaded" });
  await page.getByText("Three hits sink a ship.").waitFor();
  await until("the cover is asked for", () => held.length > 0);
  await press(page, "Play online");
  await playing(page);
  await page.setViewportSize({ width: 700, height: 200 });
  assert.equal(await page.getByLabel("Your name").isVisible(), false);
});

test("markup in a name or a room code stays text", async (t) => {
  const server = await serve(t, "--set", "duel.bots=0");
  const witness = await openPage(t, browser);
  await witness.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      window.written.push(text);
      fillText.call(this, text, ...place);
    };
  });
  await enter(witness, server, { name: "Ada" });
  const author = await openPage(t, browser);
  await enter(author, server, { name: MARKUP });
  await until("the name is written as it was typed", () =>
    witness.evaluate((name) => window.written.includes(name), MARKUP),
  );

  await enter(author, server, { room: MARKUP });
  await author.getByText(`Room ${MARKUP}`).waitFor();
});

test("a full room says so, and can be joined once a seat is free", async (t) => {
  const server = await serve(t, "--set", "duel.seats=1");
  const first = await openPage(t, browser);
  await enter(first, server, { name: "Ada", room: "ABCD" });
  await playing(first);
  const second = await openPage(t, browser, { viewport });
  await enter(second, server, { name: "Bob", room: "ABCD" });
  await seeNotice(second, "No free seat");

  await press(first, "Leave the game");
  await first.getByLabel("Your name").waitFor();
  await press(second, "Join again");
  await playing(second);
});

test("a full server says so, and can be joined once a place is free", async (t) => {
  const server = await serve(t, "--set", "server.max_connections=1");
  const first = await openPage(t, browser);
  await enter(first, server, { name: "Ada" });
  await playing(first);
  const second = await openPage(t, browser, { viewport });
  await enter(second, server, { name: "Bob" });
  await seeNotice(second, "No free seat");
  await seeNotice(second, "The server is full.");

  await press(first, "Leave the game");
  await until("the place is free", async () => {
    const { games } = await (await fetch(`${server.url}state`)).json();
    return games.duel.totals.players === 0;
  });
  await press(second, "Join again");
  await playing(second);
});

test("a server that is not there is said to be so, and can be tried again", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, browser, { viewport });
  const loaded = page.waitForResponse(/solo.wasm/);
  await enter(page, server, {});
  await loaded;
  await server.stop("SIGKILL");
  await press(page, "Play online");
  await seeNotice(page, "Cannot reach the server");
  await server.restart();
  await press(page, "Join again");
  await playing(page);
});

test("a browser without WebGL2 is told what it lacks", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, browser, { viewport });
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await enter(page, server, {});
  await seeNotice(page, "This game needs WebGL2");
  await Promise.all([page.waitForEvent("load"), press(page, "Reload")]);
});

test("the server's reason for a refusal is shown", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, browser, { viewport });
  await enter(page, server, { name: "Ada", room: "not a code!" });
  await seeNotice(page, "No such room");
  await seeNotice(page, "A room code has");
});

test("a game that traps says so, and a reload returns to its seat", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, browser, { viewport });
  await enter(page, server, { name: "Ada" });
  const { player } = await playing(page);
  page.removeAllListeners("pageerror");
  await page.evaluate(() => {
    WebGL2RenderingContext.prototype.bufferData = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await seeNotice(page, "The game stopped");
  await until("it is away", async () => (await stateOf(server)).games.duel.totals.away === 1);
  await Promise.all([page.waitForEvent("load"), press(page, "Reload")]);
  assert.equal((await playing(page)).player, player);
});
