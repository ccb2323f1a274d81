// What every test here asks of its bots and pages.
import assert from "node:assert/strict";
import { enter, launch, openPage, stats, until } from "../browser/harness.js";

/** The bots leave, each from the seat that it got first and with a view that was always right. */
export async function leaveUnharmed(bots) {
  const { code, log, report } = await bots.leave();
  assert.equal(code, 0, log);
  const { connected, dropped, rejoined, mismatches } = report;
  assert.deepEqual(
    { connected, dropped, rejoined, mismatches },
    { connected: bots.count, dropped: 0, rejoined: 0, mismatches: 0 },
  );
}

/** In a browser of its own: one that has just seen the network change aborts what it loads. */
export async function newPage(t, options) {
  const browser = await launch();
  // Hooks run in the order in which they were added, so this must be the later one.
  return openPage(t, browser, options).finally(() => t.after(() => browser.close()));
}

export async function pageInDuel(t, url) {
  const page = await newPage(t);
  await enter(page, { url }, { name: "Ada" });
  return page;
}

/** Waits for a run of snapshots and a checksum over that transport, and gives the page's stats. */
export async function pagePlaysOn(page, transport) {
  let first;
  const last = await until(`the page plays over ${transport}`, async () => {
    const now = await stats(page);
    first = now.connected && now.transport === transport ? (first ?? now) : undefined;
    return first && now.snapshots >= first.snapshots + 10 && now.checked > first.checked && now;
  });
  assert.equal(last.mismatches, 0);
  return last;
}
