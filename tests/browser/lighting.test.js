// The engine's lighting, on the still pictures of tests/browser/lantern.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { hold, launch, openPage, playing, serveProgram, until } from "./harness.js";

const viewport = { width: 400, height: 240 };

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

async function openLantern(t, prepare = () => {}) {
  const server = await serveProgram(t, "lantern");
  const page = await openPage(t, browser, { viewport });
  await prepare(page);
  await page.goto(`${server.url}lantern/?name=Ada`);
  await playing(page);
  return page;
}

/** The green of each pixel in the next frame, row by row. */
function nextPicture(page) {
  return page.evaluate(async ({ width, height }) => {
    await new Promise(requestAnimationFrame);
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    copy.drawImage(document.querySelector("canvas"), 0, 0);
    return [...copy.getImageData(0, 0, width, height).data.filter((_, i) => i % 4 === 1)];
  }, viewport);
}

/** Holds the key, and gives the brightness at each place from the middle once the light is on. */
async function litPicture(page, key) {
  await hold(page, key);
  return until("the light is on", async () => {
    const picture = await nextPicture(page);
    const at = (x, y) =>
      picture[(y + viewport.height / 2) * viewport.width + x + viewport.width / 2];
    return at(-190, -110) > 40 && at;
  });
}

function assertShadow(at) {
  // Both are 170 units from the light.
  const [behind, beside] = [at(20, 0), at(-14, 102)];
  assert.ok(behind < 20 && beside > 80, `${behind} behind the ball, and ${beside} beside it`);
}

test("the outline that is drawn is where C++ has a distance of zero", async (t) => {
  let printed = "";
  const page = await openLantern(t, (blank) =>
    blank.on("console", (message) => {
      if (/^[-\d,]+$/.test(message.text())) printed += message.text();
    }),
  );
  const distances = await until("every distance is printed", () => {
    const numbers = printed.split(",").slice(0, -1);
    return numbers.length === viewport.width * viewport.height && numbers.map((n) => n / 100);
  });
  const picture = await nextPicture(page);

  const wrong = distances.flatMap((distance, i) => {
    const covered = 255 * Math.min(Math.max(0.5 - distance, 0), 1);
    // Within the white outline the ground is shaded, but has no holes.
    const right = distance < -2.4 ? picture[i] > 150 : Math.abs(picture[i] - covered) < 6;
    return right ? [] : [`pixel ${i} is ${picture[i]} at a distance of ${distance}`];
  });
  assert.deepEqual(wrong.slice(0, 10), []);
  assert.ok(distances.filter((distance) => Math.abs(distance) < 0.4).length > 500);
});

test("a body casts a soft shadow, and is lit on the side of the light", async (t) => {
  const at = await litPicture(await openLantern(t), "w");
  assertShadow(at);
  const across = Array.from({ length: 110 }, (_, y) => at(120, y));
  const halfLit = across.filter((value) => value > 25 && value < 0.85 * across.at(-1));
  assert.ok(halfLit.length >= 10, `the penumbra is ${halfLit.length} pixels wide`);
  assert.ok(at(-76, 0) > 1.5 * at(-44, 0), `${at(-76, 0)} in front, and ${at(-44, 0)} behind`);
});

test("a light and a body that are both off screen cast their shadow onto it", async (t) => {
  const at = await litPicture(await openLantern(t), "d");
  const [behind, beside] = [at(-180, 0), at(-195, 100)];
  assert.ok(behind < 20 && beside > 80, `${behind} behind the ball, and ${beside} beside it`);
});

test("the light comes back after the context is lost", async (t) => {
  const page = await openLantern(t);
  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const next = (type) => new Promise((resolve) => canvas.addEventListener(type, resolve));
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    control.loseContext();
    await next("webglcontextlost");
    await new Promise(requestAnimationFrame);
    control.restoreContext();
    await next("webglcontextrestored");
  });
  assertShadow(await litPicture(page, "w"));
});
