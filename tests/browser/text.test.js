// The field of `Canvas::ask_text`, and the wheel.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, openPage, touchScreen, until } from "./harness.js";
import { heard, serveLantern } from "./lantern.js";

const browser = await launch();
after(() => browser.close());

const field = (page) => page.getByLabel("Say something");
const opened = (page) => page.locator("#text-field input:focus").waitFor();
const closed = (page) => field(page).waitFor({ state: "hidden" });

async function join(t, options) {
  const server = await serveLantern(t);
  const page = await openPage(t, browser, { viewport: { width: 240, height: 200 }, ...options });
  await page.goto(`${server.page}?name=Ada`);
  await heard(page);
  await field(page).waitFor({ state: "attached" });
  assert.ok(await field(page).isHidden());
  return page;
}

test("a line arrives once, and no key crosses between the game and the field", async (t) => {
  const page = await join(t);
  const { keyboard } = page;
  await keyboard.down("e");
  assert.deepEqual(await heard(page), ["E down"]);
  await keyboard.down("t");
  await opened(page);
  assert.deepEqual(await heard(page), ["E up"]);
  // A key that is down already repeats.
  await keyboard.down("t");
  await keyboard.up("t");
  await keyboard.up("e");
  await keyboard.type("<i>eee ");
  await keyboard.insertText("\u202eé🇩🇪");
  assert.equal(await field(page).inputValue(), "<i>eee \u202eé");
  await keyboard.down("Enter");
  await keyboard.down("Enter");
  await keyboard.up("Enter");
  assert.deepEqual(await heard(page), ["typed <i>eee é"]);

  await keyboard.press("e");
  assert.deepEqual(await heard(page, 2), ["E down", "E up"]);
  assert.ok(await field(page).isHidden());
  await page.mouse.move(120, 100);
  await page.mouse.wheel(0, -120);
  assert.deepEqual(await heard(page), ["wheel -1"]);
});

test("Escape, a lost focus and the end of the stay cancel", async (t) => {
  const page = await join(t);
  const typeAndThen = async (end) => {
    await page.keyboard.press("Enter");
    await opened(page);
    await page.keyboard.type("no");
    await end();
    await closed(page);
  };
  await typeAndThen(() => page.keyboard.press("Escape"));
  await typeAndThen(() => page.mouse.click(120, 80));
  await typeAndThen(() => field(page).blur());
  await typeAndThen(() => page.keyboard.press("Enter"));
  assert.deepEqual(await heard(page), ["typed no"]);

  await typeAndThen(() => page.evaluate(() => document.querySelector("#leave").click()));
  await page.getByRole("button", { name: "Play online" }).click();
  assert.deepEqual(await heard(page), ["Ada 2"]);
  assert.ok(await field(page).isHidden());
});

test("on a phone, the field keeps above the keyboard, and takes an input method's text", async (t) => {
  const page = await join(t, { hasTouch: true, isMobile: true });
  const touch = await touchScreen(page);
  await touch("touchStart", [120, 80]);
  await opened(page);
  await touch("touchEnd");

  await page.evaluate(() => {
    Object.defineProperty(visualViewport, "height", { value: 130 });
    visualViewport.dispatchEvent(new Event("resize"));
  });
  await until("the field has moved up", async () => {
    const { y, height } = await field(page).boundingBox();
    return y > 0 && y + height <= 130;
  });

  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
  await session.send("Input.insertText", { text: "你好" });
  await page.getByRole("button", { name: "Send" }).tap();
  assert.deepEqual(await heard(page), ["typed 你好"]);
});
