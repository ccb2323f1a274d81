import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, openPage, playing, serve, stats, until } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** What players' browsers hold. Add versions to it, and never change one. */
const STORED = JSON.parse(readFileSync(new URL("stored.json", import.meta.url)));
const PHONE = { viewport: { width: 320, height: 520 }, hasTouch: true, isMobile: true };
const DEFAULTS = { name: "", sound: true, volume: "1", shake: true, quality: "sharp" };

const press = (page, name) => page.getByRole("button", { name }).click();

/** Gives the page `asView(call, text, ...numbers)`, which calls it as the module would. */
function standInForView(page) {
  return page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (module, imports) => {
      const instance = await instantiate(module, imports);
      const { memory, inbox } = instance.exports;
      window.pageImports = imports.page;
      window.asView = (call, text, ...numbers) => {
        const { written } = new TextEncoder().encodeInto(
          text,
          new Uint8Array(memory.buffer, inbox()),
        );
        return imports.page[call](inbox(), written, ...numbers);
      };
      return instance;
    };
  });
}

const loaded = (page) => page.waitForFunction(() => window.tandem.stats().memory_bytes > 0);
const asView = (page, ...call) => page.evaluate((call) => window.asView(...call), call);

/** The join screen, in a browser that holds these records. */
async function visit(t, records = {}, options = PHONE) {
  const server = await serve(t, "--set", "duel.bots=0");
  const localStorage = Object.entries(records).map(([name, value]) => ({
    name,
    value: typeof value === "string" ? value : JSON.stringify(value),
  }));
  const origins = [{ origin: new URL(server.url).origin, localStorage }];
  const page = await openPage(t, browser, { ...options, storageState: { cookies: [], origins } });
  await standInForView(page);
  await page.goto(`${server.url}duel/`);
  await loaded(page);
  return page;
}

async function join(page) {
  await press(page, "Play online");
  await playing(page);
}

async function shown(page) {
  return {
    name: await page.getByLabel("Your name").inputValue(),
    sound: await page.getByLabel("Sound").isChecked(),
    volume: await page.getByLabel("Volume").inputValue(),
    shake: await page.getByLabel("Screen shake").isChecked(),
    quality: await page.getByLabel("Picture").inputValue(),
  };
}

const record = (page, key) => page.evaluate((key) => JSON.parse(localStorage[key]), key);

const canvasWidth = (page) => page.evaluate(() => document.querySelector("canvas").width);

test("version 1 of the stored records is read", async (t) => {
  const page = await visit(t, STORED[1]);
  const expected = { name: "Zoë", sound: false, volume: "0.5", shake: false, quality: "fast" };
  assert.deepEqual(await shown(page), expected);
  assert.equal(await page.getByLabel("Vibration").isChecked(), false);
  assert.equal(await asView(page, "recall", "größe", 7), -0.25);
  assert.equal(await asView(page, "recall", "constructor", 7), 7);
});

test("what is chosen in play is stored as version 1", async (t) => {
  const page = await visit(t);
  await page.getByLabel("Your name").fill("Zoë");
  await join(page);
  await press(page, "Settings");
  for (const name of ["Sound", "Vibration", "Screen shake"]) await page.getByLabel(name).uncheck();
  await page.getByLabel("Volume").fill("0.5");
  await page.getByLabel("Picture").selectOption("fast");
  for (const wanted of [true, false]) {
    await page.getByLabel("Full screen").click();
    await page.waitForFunction((wanted) => Boolean(document.fullscreenElement) === wanted, wanted);
    await press(page, "Settings");
  }
  await asView(page, "remember", "hints", 3);
  await asView(page, "remember", "größe", -0.25);
  await page.reload();
  for (const [key, fields] of Object.entries(STORED[1])) {
    assert.deepEqual(await record(page, key), fields);
  }
});

test("a name and a muting from before there were versions are kept", async (t) => {
  const page = await visit(t, STORED.unversioned);
  assert.deepEqual(await shown(page), { ...DEFAULTS, name: "Ada", sound: false });
  await press(page, "Settings");
  await page.getByLabel("Sound").check();
  await page.reload();
  assert.deepEqual(await shown(page), { ...DEFAULTS, name: "Ada" });
});

test("corrupt records give the defaults, and a later version's is left alone", async (t) => {
  const wrong = { version: 1, name: 5, sound: "no", volume: 9, quality: "toString" };
  const later = { version: 2, name: "Eve", values: { hints: 3 } };
  for (const broken of ["{", "null", "[1]", { ...wrong, values: { hints: "3" } }, later]) {
    const page = await visit(t, { "tandem.settings": broken, "tandem.game.duel": broken });
    assert.deepEqual(await shown(page), DEFAULTS);
    assert.equal(await asView(page, "recall", "hints", 7), 7);
    await press(page, "Play online");
    const expected = broken === later ? later : { version: 1, name: "" };
    assert.deepEqual(await record(page, "tandem.settings"), expected);
    await page.close();
  }
});

test("where storage is forbidden, the game plays and preferences last as the page does", async (t) => {
  const page = await visit(t);
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  await page.reload();
  await join(page);
  await asView(page, "remember", "hints", 3);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  assert.equal(await asView(page, "recall", "hints", 7), 3);
});

test("a game has 64 preferences, and the last 8 announcements are kept as text", async (t) => {
  const page = await visit(t);
  const recalled = await page.evaluate(() => {
    for (let i = 1; i <= 70; i++) {
      asView("remember", `key ${i}`, i);
      asView("announce", `<b>${i}</b>`);
    }
    asView("remember", "key 1", -1);
    return [1, 64, 65].map((i) => asView("recall", `key ${i}`, 0));
  });
  assert.deepEqual(recalled, [-1, 64, 0]);
  assert.deepEqual(
    await page.locator("#announcements > *").allTextContents(),
    [63, 64, 65, 66, 67, 68, 69, 70].map((i) => `<b>${i}</b>`),
  );
});

test("sound, volume, vibration and picture follow their settings", async (t) => {
  const page = await visit(t, {}, { ...PHONE, deviceScaleFactor: 3 });
  await page.evaluate(() => {
    window.felt = [];
    navigator.vibrate = (ms) => window.felt.push(ms);
    window.GainNode = class extends GainNode {
      constructor(context, options) {
        super(context, options);
        window.gain = options.gain;
      }
    };
  });
  await join(page);
  // At once, as a slow machine takes pixels away after some seconds.
  await until("it is drawn sharp", async () => (await canvasWidth(page)) === 640);
  const probe = () =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      pageImports.play(0, 16, 32_000, 1, 0);
      const audible = pageImports.audible();
      return { audible, gain, felt };
    });
  await until("sound is allowed", async () => (await probe()).audible);
  await page.evaluate(() => [1000, 1].map(pageImports.vibrate));
  assert.deepEqual(await probe(), { audible: true, gain: 1, felt: [1000] });

  await press(page, "Settings");
  await page.getByLabel("Picture").selectOption("fast");
  await page.getByLabel("Volume").fill("0.5");
  for (const name of ["Sound", "Vibration"]) await page.getByLabel(name).uncheck();
  await page.evaluate(() => pageImports.vibrate(1000));
  assert.deepEqual(await probe(), { audible: false, gain: 0.25, felt: [1000] });
  assert.equal(await canvasWidth(page), 320);
});

test("a picture that stays slow loses pixels, down to one for each point", async (t) => {
  const page = await visit(t, {}, { ...PHONE, deviceScaleFactor: 1.5 });
  await page.evaluate(() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => setTimeout(() => request(draw), 50);
  });
  await join(page);
  for (const width of [480, 360, 320]) {
    await until(`it is ${width} pixels wide`, async () => (await canvasWidth(page)) === width);
  }
});

test("Tab stays with the game, so that Space does not press Leave", async (t) => {
  const page = await visit(t, {}, { viewport: PHONE.viewport });
  await join(page);
  const focused = () => page.evaluate(() => document.activeElement.tagName);
  await page.keyboard.press("Tab");
  assert.equal(await focused(), "BODY");
  await page.keyboard.press("Shift+Tab");
  assert.equal(await focused(), "BUTTON");
});

test("screen shake starts off for a player who has asked for reduced motion", async (t) => {
  const page = await visit(t, {}, { ...PHONE, reducedMotion: "reduce" });
  assert.deepEqual(await shown(page), { ...DEFAULTS, shake: false });
});

test("the keys belong to the panel while it is open, and to the game again after", async (t) => {
  const page = await visit(t, {}, { viewport: PHONE.viewport });
  await join(page);
  await press(page, "Settings");
  await page.keyboard.press("Space");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await shown(page), { ...DEFAULTS, sound: false, volume: "0.95" });
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await page.keyboard.press("Space");
  assert.equal(await page.getByRole("dialog").isVisible(), false);
  assert.equal((await stats(page)).connected, true);
});

test("play keeps clear of a notch, and starts no menu, zoom or selection", async (t) => {
  const page = await visit(t, {}, { ...PHONE, viewport: { width: 640, height: 320 } });
  const screen = await page.context().newCDPSession(page);
  const insets = { top: 0, left: 44, right: 44, bottom: 20 };
  await screen.send("Emulation.setSafeAreaInsetsOverride", { insets });
  await join(page);
  const canvas = page.locator("canvas");
  assert.deepEqual(await canvas.boundingBox(), { x: 44, y: 0, width: 552, height: 300 });
  assert.equal((await page.getByLabel("Leave the game").boundingBox()).x, 56);

  await page.evaluate(() => {
    window.prevented = {};
    for (const type of ["contextmenu", "touchstart", "wheel"]) {
      addEventListener(type, (event) => (window.prevented[type] = event.defaultPrevented));
    }
  });
  await page.getByLabel("Leave the game").click({ button: "right" });
  await canvas.dblclick();
  await page.mouse.wheel(0, 50);
  for (let tap = 0; tap < 2; tap++) await page.touchscreen.tap(400, 200);
  await page.waitForFunction(() => Object.keys(prevented).length === 3);
  assert.deepEqual(
    await page.evaluate(() => [prevented, visualViewport.scale, `${getSelection()}`]),
    [{ contextmenu: true, touchstart: true, wheel: true }, 1, ""],
  );
});
