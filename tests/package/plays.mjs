// plays.mjs URL GAME: exits with 0 once Chromium is playing that game.
import { scoped } from "../../bench/scope.mjs";
import { enter, launch, openPage, playing } from "../browser/harness.js";

const [url, game] = process.argv.slice(2);
const browser = await launch();
try {
  await scoped(async (t) => {
    const page = await openPage(t, browser);
    await enter(page, { url }, { name: "Ada" }, game);
    await playing(page);
  });
} finally {
  await browser.close();
}
