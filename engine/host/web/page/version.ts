// Brings the page up to date when the server has another version of the game.
import { load, store } from "./storage";
import { tags } from "./wasm";

const RECORD = `reload.${document.body.dataset.game}`;
/** A cache on the way may keep giving the old page, and that must not make it reload for ever. */
const RELOAD_INTERVAL_MS = 30_000;

/** False if that has just been tried, or if it cannot be remembered that it was. */
export function reloadForNewVersion(): boolean {
  const now = Date.now();
  if (now - Number(load(RECORD, "sessionStorage").at ?? 0) < RELOAD_INTERVAL_MS) return false;
  store(RECORD, { at: now }, "sessionStorage");
  if (load(RECORD, "sessionStorage").at !== now) return false;
  location.reload();
  return true;
}

/** The handshake compares only the rows' fields, and a restarted server may have new rules. */
export async function reloadIfRebuilt(): Promise<void> {
  const file = "client.wasm";
  const { ok, headers } = await fetch(file, { method: "HEAD", cache: "no-store" });
  const digest = (of: string | null | undefined) => of?.match(/[\da-f]{8,}/)?.[0];
  if (ok && digest(headers.get("ETag")) !== digest(tags.get(file))) reloadForNewVersion();
}
