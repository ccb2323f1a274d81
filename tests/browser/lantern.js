// Serves tests/browser/lantern, and listens to what its view announces.
import { serveProgram, until } from "./harness.js";

export async function serveLantern(t, ...options) {
  const server = await serveProgram(t, "lantern", ...options);
  return { ...server, page: `${server.url}lantern/` };
}

/** Waits for `count` announcements, and takes all that there are. */
export function heard(page, count = 1) {
  return until(`${count} lines are announced`, () =>
    page.evaluate((count) => {
      const log = document.querySelector("#announcements");
      const lines = [...log.children].map((line) => line.textContent);
      if (lines.length < count) return null;
      log.replaceChildren();
      return lines;
    }, count),
  );
}
