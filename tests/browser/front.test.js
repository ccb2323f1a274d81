import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { enter, launch, openPage, playing, serve, until } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const viewport = { width: 390, height: 700 };
const MARKUP = "<i>é🚀";

const named = (name) => ["--set", `server.name=${name}`];
const listing = (...urls) => ["--set", `server.other_servers=${JSON.stringify(urls)}`];
const link = (page, name) => page.getByRole("link", { name });
const stateOf = (name, players) => ({ name, games: { toy: { totals: { players } } } });

async function openFront(t, server, prepare = async () => {}) {
  const page = await openPage(t, browser, { viewport });
  await prepare(page);
  await page.goto(server.url);
  return page;
}

async function addPlayer(t, server) {
  const page = await openPage(t, browser);
  await enter(page, server, { name: "Ada" });
  await playing(page);
  return page;
}

/** A server that is not ours. Each path under it answers /state in its own way, and has no socket. */
async function stranger(t, answers) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    const answer = answers[request.url.match(/^\/(\w+)\/state$/)?.[1]];
    response.writeHead(answer ? 200 : 404, { "Access-Control-Allow-Origin": "*" });
    response.end(typeof answer === "string" ? answer : JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}/`, asked };
}

test("each game has a cover that the browser can draw", async (t) => {
  const page = await openFront(t, await serve(t));
  for (const title of ["Planets", "Duel"]) {
    const cover = link(page, title).locator("img");
    await cover.evaluate((image) => image.decode());
    const art = await (await fetch(await cover.evaluate((image) => image.src))).text();
    assert.ok(art.includes(`<title>${title}</title>`));
  }
});

test("head counts, here and on other servers, stay live without polling", async (t) => {
  const north = await serve(t, ...named("North"));
  const south = await serve(t, ...named("South"));
  const home = await serve(t, ...listing(north.url, south.url.slice(0, -1)));
  const page = await openFront(t, home);
  for (const name of ["North", "South", "Duel"]) {
    await link(page, name).first().getByText("Be the first").waitFor();
  }
  await page.route("**/state", (route) => route.abort());

  const player = await addPlayer(t, south);
  await link(page, "South").getByText("1 playing").waitFor();
  await enter(player, home, { name: "Ada" });
  await page.locator("#games").getByRole("link", { name: "Duel" }).getByText("1 playing").waitFor();
  await link(page, "South").getByText("Be the first").waitFor();
  assert.equal(await link(page, "South").getAttribute("href"), south.url);
});

test("a server that goes away disappears, and appears when it answers again", async (t) => {
  const other = await serve(t, ...named("North"));
  const home = await serve(t, ...listing(other.url));
  const page = await openFront(t, home);
  await link(page, "North").waitFor();
  await other.stop("SIGKILL");
  await page.getByText("More servers").waitFor({ state: "hidden" });
  await serve(t, ...named("North again"), "--port", new URL(other.url).port);
  await link(page, "North again").waitFor();

  await home.stop();
  await page.getByText("The server does not answer").waitFor();
});

test("a server with no place for a watcher stays listed, and is polled", async (t) => {
  const other = await serve(t, ...named("North"), "--set", "server.max_watchers=0");
  const page = await openFront(t, await serve(t, ...listing(other.url)));
  await link(page, "North").getByText("Be the first").waitFor();
  await addPlayer(t, other);
  await link(page, "North").getByText("1 playing").waitFor();
});

test("a server that does not answer is asked every 8 s", async (t) => {
  const { url } = await stranger(t, {});
  const page = await openFront(t, await serve(t, ...listing(url)), async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.addInitScript((url) => {
      const { fetch } = window;
      window.askedAt = [];
      window.fetch = (target, options) => {
        if (!`${target}`.startsWith(url)) return fetch(target, options);
        window.askedAt.push(Date.now());
        return Promise.reject(new TypeError("Failed to fetch"));
      };
    }, url);
  });
  await link(page, "Duel").waitFor();
  await page.clock.runFor(25_000);
  const askedAt = await page.evaluate(() => window.askedAt);
  assert.deepEqual(
    askedAt.map((time) => Math.floor((time - askedAt[0]) / 100) / 10),
    [0, 8, 16, 24],
  );
});

test("another server's answer is text of bounded size, or is not shown", async (t) => {
  const answers = {
    markup: { ...stateOf(MARKUP, 3), other_servers: ["onward"] },
    wordy: stateOf("W".repeat(100_000), "<b>many</b>"),
    huge: { ...stateOf("Huge", 1), padding: "x".repeat(2 << 20) },
    html: "<h1>Not a game server</h1>",
    shapeless: { name: { toString: 1 }, games: 5 },
  };
  const { url, asked } = await stranger(t, answers);
  const home = await serve(t, ...listing(...Object.keys(answers).map((path) => url + path)));
  const page = await openFront(t, home);
  // A second question shows that the page has finished with the first answer.
  await until("each has been asked twice", () =>
    Object.keys(answers).every((path) => asked.filter((it) => it === `/${path}/state`).length > 1),
  );
  const rows = page.locator("#servers").getByRole("link");
  assert.deepEqual(await rows.getByRole("heading").allTextContents(), [MARKUP, "W".repeat(400)]);
  assert.deepEqual(await rows.locator(".heads").allTextContents(), ["3 playing", "Be the first"]);
  assert.equal(await page.locator("#servers a").count(), 5);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
});

test("a socket that sends anything but head counts is hung up on", async (t) => {
  const { url } = await stranger(t, { odd: stateOf("Odd", 2) });
  const sockets = [];
  const page = await openFront(t, await serve(t, ...listing(`${url}odd`)), (page) =>
    page.routeWebSocket(/odd/, (socket) => sockets.push(socket)),
  );
  const socket = await until("it has connected", () => sockets[0]);
  const closed = new Promise((resolve) => socket.onClose(resolve));
  socket.send(Buffer.from(JSON.stringify({ players: { toy: 4, other: 1 } })));
  await link(page, "Odd").getByText("5 playing").waitFor();
  socket.send(Buffer.from(JSON.stringify({ players: { toy: 9 }, padding: "x".repeat(9000) })));
  await closed;
  assert.equal(await link(page, "Odd").getByText("9 playing").count(), 0);
});

test("this server's words are text too, and only playable games are shown", async (t) => {
  const totals = { players: 5 };
  const games = {
    shown: { title: MARKUP, description: MARKUP, playable: true, totals },
    headless: { title: "Headless", description: "", playable: false, totals },
  };
  const page = await openFront(t, await serve(t), async (page) => {
    await page.route("**/state", (route) => route.fulfill({ json: { name: MARKUP, games } }));
    await page.routeWebSocket(/state/, () => {});
  });
  await page.getByText("5 playing").waitFor();
  assert.equal(await page.getByText(MARKUP).count(), 3);
  assert.equal(await page.getByRole("link").count(), 1);
});
