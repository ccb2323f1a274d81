// A real server is killed 20 times while bots fight, drop and pick up. Every item must be there once.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { linkOf, start, stop } from "../../../bench/program.mjs";

const KILLS = 20;
const program = process.argv[2];

function store(command, folder, ...flags) {
  const options = { encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" };
  return execFileSync(program, ["store", command, "--data", folder, ...flags], options);
}

/** The census, and where each item is. */
function audit(folder) {
  const found = { items: [] };
  for (const line of store("export", folder).trim().split("\n")) {
    const { key, tick, rows = [] } = JSON.parse(line);
    if (key === "world") found.tick = tick;
    for (const { table, fields } of rows) {
      if (table === "Census") found.census = fields;
      const items =
        table === "Loot" ? [fields.item] : ["Pack", "Chest"].includes(table) ? fields.items : [];
      for (const { serial } of items) found.items.push([serial, key]);
    }
  }
  return found;
}

async function worldAt(link) {
  return (await (await fetch(`${link}/state`)).json()).games.realm.rooms[0];
}

test("kill -9 loses and doubles no item", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "tandem-kill-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const sets = ["bots=30", "spawn_distance=8", "land_seed=1"].flatMap((set) => [
    "--set",
    `realm.${set}`,
  ]);
  let places = new Map();
  let moves = 0;
  for (let kill = 0; kill < KILLS; ++kill) {
    const server = start(program, ["serve", "--port", 0, "--data", folder, ...sets]);
    let bots;
    let saved;
    try {
      const url = await linkOf(server);
      bots = start(program, ["bots", "--url", url, "--game", "realm", "--seconds", 60]);
      // Every other kill comes about when a save is being written.
      const saves = kill % 4 === 3 ? 4 : 1;
      while (!((await worldAt(url))?.store.saves >= saves)) await sleep(10);
      saved = (await worldAt(url)).store.saved_tick;
      await sleep(kill % 2 === 0 ? 925 + 3 * kill : (kill * 370) % 900);
    } finally {
      server.child.kill("SIGKILL");
      await stop(bots, server);
    }

    const { tick, census, items } = audit(folder);
    assert.ok(tick >= saved, `kill ${kill}: a confirmed save was lost`);
    const now = new Map(items);
    assert.equal(now.size, items.length, `kill ${kill}: an item is in two places`);
    assert.equal(now.size, census.items, `kill ${kill}: an item was lost`);
    assert.equal(items.reduce((sum, [serial]) => sum + serial, 0) % 2 ** 30, census.serial_sum);
    moves += items.filter(
      ([serial, key]) => places.has(serial) && places.get(serial) !== key,
    ).length;
    places = now;
  }
  assert.ok(moves > 10, `only ${moves} items passed between records`);
  assert.equal(JSON.parse(store("check", folder, "--json")).ok, true);
});
