// ./dev bench watch: how long a new game takes to build, and a save to reach an open page.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch, openPage, until } from "../tests/browser/harness.js";
import { plays, watch } from "../tests/package/watching.js";
import { atMost, note } from "./ledger.mjs";
import { scoped } from "./scope.mjs";

const SAVES = 5;
const seconds = (since) => (performance.now() - since) / 1000;

// A cache would know the starter's files.
process.env.CCACHE_DISABLE = "1";

await scoped(async (t) => {
  const scratch = mkdtempSync(join(tmpdir(), "tandem-watch-"));
  t.after(() => rmSync(scratch, { recursive: true }));
  const browser = await launch();
  t.after(() => browser.close());
  const page = await openPage(t, browser, { viewport: { width: 480, height: 320 } });

  const began = performance.now();
  execFileSync(process.argv[2], ["new", join(scratch, "gems")]);
  const server = await watch(t, join(scratch, "gems"));
  await page.goto(`${server.url}gems/?name=Ada&quality=low`);
  await until("it plays", () => plays(page));
  note("seconds from `tandem new` to playing", seconds(began));

  // The page goes on playing meanwhile, and has no GPU.
  const times = [];
  for (let speed = 260; times.length < SAVES; ++speed) {
    const saved = performance.now();
    const reloaded = page.waitForEvent("load");
    server.edit("rules.hpp", `speed = ${speed}`, `speed = ${speed + 1}`);
    await reloaded;
    await until("it plays again", () => plays(page));
    times.push(seconds(saved));
  }
  times.sort((a, b) => a - b);
  note("seconds from saving a rule to playing, median", times[SAVES >> 1]);
  atMost("the slowest", times.at(-1), 15);
});
