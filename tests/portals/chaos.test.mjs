// The short form of `./dev bench portals chaos`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { countExport, runChaos } from "./chaos.mjs";

const BOTS = 20;

test("a kill, a database crash, a pause and a drain neither double nor lose a player or an item", async (t) => {
  const { report, check, count, exported } = await runChaos(t, {
    bots: BOTS,
    crossings: 200,
    faults: 4,
  });
  assert.deepEqual([report.connected, report.dropped, report.mismatches], [BOTS, 0, 0]);
  assert.deepEqual([check.problems, check.players], [[], BOTS]);
  const { items, ...rest } = count;
  assert.ok(items > BOTS);
  assert.deepEqual(rest, {
    players: BOTS,
    playersWithTwoPacks: 0,
    doubled: 0,
    missing: 0,
    serialsAgree: true,
  });

  const item = /"items":\[(\{"ware":\{[^}]*\},"serial":\d+\}),/;
  assert.equal(countExport(exported.replace(item, '"items":[$1,$1,')).doubled, 1);
  assert.equal(countExport(exported.replace(item, '"items":[')).missing, 1);
});
