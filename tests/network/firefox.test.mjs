// The other implementation of WebRTC that players have.
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { PATIENCE_MS, STRIP } from "../browser/harness.js";
import { pagePlaysOn } from "./checks.mjs";
import { twoHosts } from "./hosts.mjs";
import { serve, start } from "./programs.mjs";

const network = await twoHosts();

/** Without a display, Firefox has no WebGL. */
async function virtualDisplay(t) {
  // That leaves the abstract socket, which belongs to this network namespace and is no file.
  const { child } = start(t, network.client, ["Xvfb", "-displayfd", 1, "-nolisten", "unix"]);
  for await (const number of createInterface(child.stdout)) return `:${number}`;
  assert.fail(await text(child.stderr));
}

test("Firefox plays over WebRTC", async (t) => {
  const server = await serve(t, network.server, { host: "0.0.0.0" });
  // Only these, so that it does not find the user's desktop.
  const { PATH, HOME, TMPDIR } = process.env;
  // Playwright cannot drive a Firefox as old as 140, which Debian 12 has without its updates.
  const browser = await puppeteer.launch({
    browser: "firefox",
    defaultViewport: STRIP,
    timeout: PATIENCE_MS,
    executablePath: network.client.run(["which", "firefox-esr"]).trim(),
    headless: false,
    env: { PATH, HOME, TMPDIR, DISPLAY: await virtualDisplay(t) },
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${server.url}duel/?name=Ada&quality=low`, { timeout: PATIENCE_MS });
  await pagePlaysOn(page, "rtc");
});
