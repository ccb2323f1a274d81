import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { scratchFolder, startDesktop } from "../desktop/harness.mjs";
import {
  enter,
  launch,
  openPage,
  playingOver,
  serve,
  startBots,
  stateOf,
  stats,
  until,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

test("one room holds a WebSocket page, a WebRTC page, a UDP bot and the desktop client", async (t) => {
  const server = await serve(t, "--set", "duel.bots=0");
  const pages = [];
  for (const transport of ["ws", "rtc"]) {
    pages.push(await openPage(t, browser));
    await enter(pages.at(-1), server, { name: `Page on ${transport}`, transport });
    await playingOver(pages.at(-1), transport);
  }
  const joining = ["--url", server.url, "--game", "duel", "--transport", "udp"];
  const bot = startBots(t, ...joining);
  const screenshot = process.env.TANDEM_SCREENSHOT ?? join(scratchFolder(t), "room.png");
  const desktop = await startDesktop(t, [
    ...joining,
    "--name",
    "Desktop",
    "--size",
    "800x500",
    "--screenshot",
    screenshot,
  ]);

  const together = await until("all four are there, each on its transport", async () => {
    const { games, datagrams } = await stateOf(server);
    const [room] = games.duel.rooms;
    return room.players === 4 && datagrams.udp === 2 && datagrams.opening === 0 && room;
  });
  await until("they have played for four seconds", async () => {
    return (await stateOf(server)).games.duel.totals.ticks > together.ticks + 240;
  });

  const native = await desktop.quit();
  assert.equal(native.status, 0, native.stderr);
  const seen = [...(await Promise.all(pages.map(stats))), native.stats];
  assert.deepEqual(
    seen.map(({ room, transport, mismatches }) => [room, transport, mismatches]),
    ["ws", "rtc", "udp"].map((transport) => [together.code, transport, 0]),
  );
  const report = await bot.stop();
  assert.deepEqual([report.transports, report.mismatches], [{ udp: 1 }, 0]);
  for (const { checked } of [...seen, report]) assert.ok(checked >= 3);
  // A blank picture would pack into far less.
  assert.ok(readFileSync(screenshot).length > 10_000);
});
