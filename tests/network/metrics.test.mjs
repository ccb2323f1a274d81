import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { programAt, serve, startBots, until } from "../browser/harness.js";

const check = (input) =>
  spawnSync(programAt("../tools/promtool"), ["check", "metrics"], { input, encoding: "utf8" });
const seriesOf = (text) => text.match(/^tandem_\S+/gm);

test("promtool accepts /metrics, whose series do not grow with rooms or players", async (t) => {
  const server = await serve(t, "--rtt", "100", "--loss", "10");
  const metrics = async () => (await fetch(`${server.url}metrics`)).text();
  const idle = await metrics();
  const bots = startBots(t, "--url", server.url, "--game", "duel", "--count", "6", "--rooms", "3");
  const busy = await until("a miss is explained", async () => {
    const text = await metrics();
    const seated = text.includes('tandem_players{game="duel"} 6');
    return seated && /^tandem_explained_misses_total\{game="duel".*\} [1-9]/m.test(text) && text;
  });
  await bots.stop();

  const { status, stdout, stderr } = check(busy);
  assert.deepEqual([status, stdout + stderr], [0, ""]);
  assert.notEqual(check(busy.replaceAll("tandem_ticks_total", "tandem_ticks")).status, 0);
  assert.deepEqual(seriesOf(busy), seriesOf(idle));
  assert.match(busy, /^tandem_rooms\{game="duel"\} 3$/m);
});
