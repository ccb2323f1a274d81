import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "../desktop/harness.mjs";
import { launch, openPage, programAt, serve, until } from "./harness.js";
import { seeOwnShip, textOf, watchPicture, watchText } from "./picture.js";
import { verifyInWasm } from "./replay_module.js";

const browser = await launch();
after(() => browser.close());

const VIEWPORT = { width: 700, height: 360 };
const factsOf = (page) => page.evaluate(() => window.tandemReplay?.());

function record(t, game, seconds) {
  const file = join(scratchFolder(t), `${game}.replay`);
  const options = [
    "--game",
    game,
    "--clients",
    "2",
    "--seconds",
    seconds,
    "--loss",
    "5",
    "--record",
    file,
  ];
  const report = execFileSync(programAt("arcade"), ["sim", "--json", ...options], {
    stdio: "pipe",
  });
  return { file, hash: JSON.parse(report).state_hash };
}

async function choose(page, buffer) {
  const input = page.locator("#file:enabled");
  await input.setInputFiles({ name: "a.replay", mimeType: "application/octet-stream", buffer });
}

for (const game of ["planets", "towers", "realm"]) {
  test(`a match of ${game} verifies in WebAssembly, and plays with the game's view`, async (t) => {
    const server = await serve(t);
    const { file, hash } = record(t, game, "20");
    const module = await (await fetch(`${server.url}${game}/replay.wasm`)).arrayBuffer();
    const { fault, state_hash } = await verifyInWasm(module, readFileSync(file));
    assert.deepEqual([fault, state_hash], ["", hash]);

    const page = await openPage(t, browser, { viewport: VIEWPORT });
    await watchText(page);
    await page.goto(`${server.url}${game}/replay.html`);
    await choose(page, readFileSync(file));
    await page.locator("#verdict", { hasText: "Verified" }).waitFor();
    const { last_tick, tick_rate } = await factsOf(page);
    await page.locator("#time").fill(`${last_tick - tick_rate}`);
    await until("it plays to its end", async () => (await factsOf(page)).ended);
    assert.ok((await textOf(page)).length > 3);
  });
}

test("replay --watch serves a file, which pauses, seeks and shows any player's view", async (t) => {
  const { file } = record(t, "duel", "20");
  const child = spawn(programAt("arcade"), ["replay", file, "--watch"]);
  t.after(() => child.kill());
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  const link = await until("it prints a link", () => output.match(/(http\S+)\n/)?.[1]);
  assert.equal((await fetch(new URL("recording", link))).status, 401);

  const page = await openPage(t, browser, { viewport: VIEWPORT });
  await watchPicture(page);
  await page.goto(link);
  await until("it plays", async () => (await factsOf(page))?.tick > 30);
  await page.keyboard.press("Space");
  await page.locator("#time").fill("600");
  await until("it has sought", async () => (await factsOf(page)).tick === 600);
  for (const player of [1, 2]) {
    await page.locator("#viewer").selectOption(`${player}`);
    await seeOwnShip(page, player);
  }
  assert.deepEqual((({ tick, playing }) => [tick, playing])(await factsOf(page)), [600, false]);
});

test("a cut file plays, a damaged one is refused, and another game's shows its key frames", async (t) => {
  const server = await serve(t);
  const whole = readFileSync(record(t, "duel", "5").file);
  const page = await openPage(t, browser, { viewport: VIEWPORT });
  await page.goto(`${server.url}duel/replay.html`);

  await choose(
    page,
    whole.map((byte, i) => (i === 2000 ? byte ^ 1 : byte)),
  );
  await page.locator("#problem", { hasText: /damaged: the block at byte \d+/ }).waitFor();
  await choose(page, whole.subarray(0, whole.length >> 1));
  await page.locator("#verdict", { hasText: "up to where the file is cut short" }).waitFor();
  await choose(
    page,
    readFileSync(fileURLToPath(new URL("../explain/fixtures/version1.replay", import.meta.url))),
  );
  await page.locator("#verdict", { hasText: "It cannot be run again" }).waitFor();
  await page.locator("#time").fill("180");
  await page.locator("#table").selectOption("Runner");
  await page.locator("#rows", { hasText: "stamina" }).waitFor();
});
