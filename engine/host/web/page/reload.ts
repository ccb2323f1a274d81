// `serve --reload-pages` adds this to every page, which then reloads when the server has restarted.
const POLL_MS = 300;

const { src, dataset } = document.currentScript as HTMLScriptElement;

async function check(): Promise<void> {
  const answer = await fetch(new URL("reload.txt", src), { cache: "no-store" });
  if (answer.ok && (await answer.text()) !== dataset.run) location.reload();
}

function watch(): void {
  // It fails while the server is down.
  setTimeout(() => check().then(watch, watch), POLL_MS);
}

watch();

export {};
