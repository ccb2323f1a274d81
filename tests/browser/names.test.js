import assert from "node:assert/strict";
import { after, test } from "node:test";
import { enter, launch, openPage, playing, serve, until } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const FAMILY = "👨\u200d👩\u200d👧\u200d👦";

/** A page whose `written` has the direction of each text that the game has set. */
async function openWatchedPage(t) {
  const page = await openPage(t, browser, { viewport: { width: 400, height: 400 } });
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = new Map();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      window.written.set(text, this.direction);
      fillText.call(this, text, ...place);
    };
  });
  return page;
}

const directionOf = (page, text) =>
  until(`${JSON.stringify(text)} is written`, () =>
    page.evaluate((text) => window.written.get(text), text),
  );

test("a name comes back from the server as typed, cleanly cut, or as a default", async (t) => {
  const server = await serve(t, "--set", "duel.bots=0");
  const page = await openWatchedPage(t);
  const cases = [
    { typed: "<i>é🚀" },
    { typed: "山田" },
    { typed: "क्षमा" },
    { typed: "שלום!", direction: "rtl" },
    { typed: "علی\u200cرضا", direction: "rtl" },
    { typed: "A\u202eda", shown: "Ada" },
    { typed: FAMILY.repeat(40), shown: FAMILY.repeat(2) },
    { typed: "", shown: "Player 1" },
    { typed: " \u3164\u200b ", shown: "Player 1" },
  ];
  for (const [i, { typed, shown = typed, direction = "ltr" }] of cases.entries()) {
    await enter(page, server, { name: typed, room: `room-${i}` });
    assert.equal(await directionOf(page, shown), direction, shown);
  }
});

test("the name field stops where the server would cut, between whole characters", async (t) => {
  const server = await serve(t, "--set", "duel.bots=0");
  const page = await openWatchedPage(t);
  await enter(page, server, {});
  const field = page.getByLabel("Your name");
  const widest = `Ada ${FAMILY.repeat(2)}${"e\u0301\u0323".repeat(2)}`;
  for (const [typed, kept] of [
    ["a".repeat(70), "a".repeat(64)],
    ["語".repeat(30), "語".repeat(21)],
    [`abcd${"🇭🇺".repeat(8)}`, `abcd${"🇭🇺".repeat(7)}`],
    [widest, widest],
  ]) {
    await field.fill(typed);
    assert.equal(await field.inputValue(), kept);
  }
  assert.equal(Buffer.byteLength(widest), 64);
});

test("a name that is too wide for its tag loses only whole characters", async (t) => {
  const server = await serve(t, "--set", "duel.bots=0");
  const page = await openWatchedPage(t);
  await enter(page, server, { name: "W\u0301".repeat(21) });
  await playing(page);
  const cut = await until("it has been cut", () =>
    page.evaluate(() => [...window.written.keys()].find((text) => text.endsWith("…"))),
  );
  assert.match(cut, /^(W\u0301)+…$/);
});
