// A page of planets that notes when each snapshot arrives, as a bot does.
import assert from "node:assert/strict";
import { enter, openPage, stats } from "../../tests/browser/harness.js";
import { pagePlaysOn } from "../../tests/network/checks.mjs";
import { monotonicMs } from "../program.mjs";

/** Runs in the page, before its own scripts. */
function noteArrivals() {
  // Drawing in software takes so long that it, and not the network, would be measured.
  window.requestAnimationFrame = () => 0;
  window.arrivals = [];
  const note = () => {
    const { snapshot_tick: tick, transport } = window.tandem.stats();
    if (!tick || tick === window.arrivals.at(-1)?.tick) return;
    window.arrivals.push({ ms: performance.now(), tick, transport });
  };
  for (const { prototype } of [WebSocket, RTCDataChannel]) {
    const { set } = Object.getOwnPropertyDescriptor(prototype, "onmessage");
    Object.defineProperty(prototype, "onmessage", {
      set(handler) {
        set.call(this, handler);
        // Added later, so it runs once the client has read the message.
        this.addEventListener("message", note);
      },
    });
  }
}

/** What to add to the page's clock to get the bots'. The quickest of many readings errs least. */
async function clockOffset(page) {
  let best = { took: Infinity };
  for (let i = 0; i < 50; i++) {
    const before = monotonicMs();
    const theirs = await page.evaluate(() => performance.now());
    const took = monotonicMs() - before;
    if (took < best.took) best = { took, offset: before + took / 2 - theirs };
  }
  return best.offset;
}

/** `finish` gives the page's arrivals, and whether it still has its first seat. */
export async function timedPage(t, browser, server, transport) {
  const page = await openPage(t, browser);
  await page.addInitScript(noteArrivals);
  await enter(page, server, { name: transport, transport }, "planets");
  const first = await pagePlaysOn(page, transport);
  const offset = await clockOffset(page);

  const finish = async () => {
    const last = await stats(page);
    assert.equal(last.room, first.room);
    const arrivals = await page.evaluate(() => window.arrivals);
    return {
      arrivals: [arrivals.map((arrival) => ({ ...arrival, ms: arrival.ms + offset }))],
      seatsLost: last.connected && last.player === first.player ? 0 : 1,
      mismatches: last.mismatches,
    };
  };
  return { playOn: (expected) => pagePlaysOn(page, expected), finish };
}
