import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import {
  enter,
  hold,
  launch,
  openPage,
  playingOver,
  programAt,
  serveProgram,
  startBotsOf,
  stats,
  until,
} from "./harness.js";
import { seeText, textOf, watchPicture, watchText } from "./picture.js";

const browser = await launch();
after(() => browser.close());

const DESK = { width: 1100, height: 700 };
const serveGale = (t, ...options) => serveProgram(t, "gale", "--rtt", "100", ...options);

async function inspect(t, server) {
  const page = await openPage(t, browser, { viewport: DESK });
  await page.goto(`${server.url}inspect/?token=${server.token}`);
  return page;
}

async function fly(t, server, query, viewport) {
  const page = await openPage(t, browser, viewport && { viewport });
  await watchText(page);
  await watchPicture(page);
  await enter(page, server, query, "gale");
  await playingOver(page, query.transport ?? "rtc");
  // Corrections in the first second are part of joining.
  await until("it has settled", async () => (await stats(page)).snapshots > 30);
  return page;
}

async function missesOn(server) {
  const state = await fetch(`${server.url}inspect/state?token=${server.token}`);
  return (await state.json()).misses.filter(({ kind }) => kind === "own");
}

const plotted = (page, id) =>
  page.evaluate((canvas) => {
    const filled = ({ data }) => data.some(({ y }) => y !== null && y !== 0);
    return Chart.getChart(canvas)
      .data.datasets.filter(filled)
      .map(({ label }) => label);
  }, id);

test("a player's miss is found in the inspector, and its replay plays and saves", async (t) => {
  const server = await serveGale(t);
  const name = "<img src=x onerror=alert(1)>";
  const player = await fly(t, server, { name });
  const page = await inspect(t, server);
  assert.ok(!page.url().includes(server.token));
  await hold(player, "d");
  const found = page.locator("#misses tr", { hasText: "did not know of Gust 1" }).first();
  await found.waitFor();
  await until("the plots have it", async () =>
    (await plotted(page, "traffic-plot")).includes("Kite"),
  );
  await hold(player, "");

  assert.match(
    await found.innerText(),
    /unseen_row\s+Player 1 predicted pos\.[xy] of their Kite as .+ in the rule blow/s,
  );
  await page
    .locator("#patterns tr", { hasText: /unseen_row.*Kite pos.*blow.*Gust/s })
    .getByText("Only these")
    .click();
  for (const id of ["cause-plot", "size-plot"])
    assert.deepEqual(await plotted(page, id), ["unseen_row"]);
  const places = await page.evaluate(() => Chart.getChart("map-plot").data.datasets[0].data);
  for (const { x, y } of places) assert.ok(Math.hypot(x - 230, y) < 115, `${x}, ${y}`);
  assert.deepEqual(await plotted(page, "tick-plot"), ["mean", "longest"]);
  assert.match(await page.locator("#fields").innerText(), /Kite pos/);
  assert.ok((await page.locator("#players").innerText()).includes(name));
  await page.getByText("The world's tables").click();
  await page.locator("#table").selectOption("Gust");
  await page.locator("#rows", { hasText: "(230, 0)" }).waitFor();
  await player.close();

  await page.getByText("Pause", { exact: true }).click();
  await page.locator("#status", { hasText: "Paused" }).waitFor();
  const tick = Number((await found.innerText()).match(/at tick (\d+)/)[1]);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    found.getByText("Save").click(),
  ]);
  const report = JSON.parse(
    execFileSync(programAt("gale"), ["replay", await download.path(), "--json"], { stdio: "pipe" }),
  );
  assert.equal(report.diverged_at, null);

  await watchText(page);
  await found.getByText("Watch").click();
  const replay = await until("the replay opens", () => page.frame({ url: /replay/ }));
  const stopsAt = (at) =>
    until(`the replay rests at tick ${at}`, async () => {
      const facts = await replay.evaluate(() => window.tandemReplay?.());
      return facts?.tick === at && !facts.playing && facts;
    });
  assert.equal((await stopsAt(tick)).viewer, 1);
  assert.match(await replay.locator("#verdict").innerText(), /^Verified/);
  // The game's own view has drawn the name, and the engine the row that the player could not see.
  for (const text of [name, "Gust"]) await seeText(replay, text);
  await replay.locator("#forward").click();
  await stopsAt(tick + 1);
  await replay.locator("#back").click();
  await stopsAt(tick);
  assert.equal(await replay.locator("#tables").isVisible(), false);
  await replay.locator("#show-tables").click();
  await replay.locator("#rows .marked", { hasText: name }).waitFor();
  await page.keyboard.press("Escape");
  await until("it closes", () => !page.frame({ url: /replay/ }));
});

test("misses are explained over WebSocket, WebRTC and UDP, and are gone once the bug is", async (t) => {
  const server = await serveGale(t);
  for (const transport of ["ws", "rtc"]) {
    const page = await fly(t, server, { name: transport, transport });
    const { player } = await stats(page);
    await hold(page, "d");
    await until(`a miss on ${transport} is explained`, async () =>
      (await missesOn(server)).some(
        (miss) => miss.player === player && miss.cause === "unseen_row",
      ),
    );
    await page.close();
  }
  const bots = startBotsOf(t, "gale", "--url", server.url, "--transport", "udp", "--count", "4");
  await until("a bot's miss is explained", async () =>
    (await missesOn(server)).some((miss) => miss.player > 2 && miss.cause === "unseen_row"),
  );
  const report = await bots.stop();
  assert.deepEqual(report.transports, { udp: 4 });
  assert.ok(report.causes.unseen_row > 0);

  const causes = (...options) =>
    JSON.parse(execFileSync(programAt("gale"), ["sim", "--json", "--rtt", "100", ...options]))
      .causes;
  assert.deepEqual(Object.keys(causes()), ["unseen_row"]);
  assert.deepEqual(causes("--set", "gale.mended=true"), {});
});

test("the inspector asks for the token, and keeps it for its tab", async (t) => {
  const server = await serveGale(t);
  const page = await openPage(t, browser, { viewport: DESK });
  assert.equal((await page.goto(`${server.url}inspect/`)).status(), 401);
  for (const token of ["not-the-token", server.token]) {
    await page.getByLabel("Admin token").fill(token);
    await page.keyboard.press("Enter");
  }
  await page.locator("#status", { hasText: "Live" }).waitFor();
  await page.reload();
  await page.locator("#status", { hasText: "Live" }).waitFor();
  await server.stop();
  await page.locator("#status", { hasText: "does not answer" }).waitFor();
});

test("F3 shows the overlay with a ghost, and its sliders make the link worse", async (t) => {
  const server = await serveProgram(t, "gale");
  const page = await fly(t, server, { name: "Ada", transport: "ws" }, { width: 800, height: 400 });
  const ghost = async () =>
    (await page.evaluate(() => window.nextFrame(0xffd166))).filter(({ x }) => x > -70);
  assert.deepEqual([await ghost(), (await textOf(page)).includes("Round trip")], [[], false]);
  await page.keyboard.press("F3");
  for (const text of ["Round trip", "Loss", "Corrections", "Input", "Server", "Display"])
    await seeText(page, text);
  await until("the ghost is seen", async () => (await ghost()).length > 20);

  await page.mouse.click(164, 278);
  await seeText(page, "+250 ms");
  await until("the round trip has grown", async () => (await stats(page)).rtt_ms > 230);
  await page.mouse.click(60, 278);
  await until("it has shrunk again", async () => (await stats(page)).rtt_ms < 150);
  assert.equal((await stats(page)).mismatches, 0);
  await page.keyboard.press("F3");
  await until("the ghost is gone", async () => (await ghost()).length === 0);
});

test("an operator mutes, kicks and bans a player, whose name stays text", async (t) => {
  const server = await serveGale(t);
  const name = "<img src=x onerror=alert(1)>";
  const player = await fly(t, server, { name, transport: "ws" });
  const page = await inspect(t, server);
  const order = async (action) => {
    await page
      .locator("#players tr", { hasText: name })
      .getByText(/Moderate|Muted/)
      .click();
    assert.equal(await page.locator("#moderated").innerText(), name);
    await page.getByRole("button", { name: action, exact: true }).click();
    await page.locator("#moderating").waitFor({ state: "hidden" });
  };
  await order("Mute");
  await page.locator("#sanctions tr", { hasText: `Muted${name}127.0.0.1` }).waitFor();
  await order("Kick");
  await player.getByText("An operator has removed you").waitFor();
  await page.locator("#players", { hasNotText: name }).waitFor();

  await enter(player, server, { name }, "gale");
  await page.locator("#players").getByText("Muted").waitFor();
  await order("Ban");
  await player.getByText("You are banned from this server until").waitFor();
  await page.locator("#sanctions tr", { hasText: "Banned" }).getByText("Lift").click();
  await page.locator("#sanctions", { hasNotText: "Banned" }).waitFor();
  await enter(player, server, { name, transport: "ws" }, "gale");
  await playingOver(player, "ws");
});
