// The records that the pages keep in the browser, each a JSON object with a `version`. Storage may
// be forbidden, full or corrupt; the game goes on. tests/browser/stored.json pins every version.
import { type Fields, fieldsOf } from "./fields";

const VERSION = 1;

/** By name, as even looking at a forbidden one throws. */
export type Shelf = "localStorage" | "sessionStorage";

export function storedText(key: string, shelf: Shelf = "localStorage"): string | null {
  try {
    return window[shelf].getItem(`tandem.${key}`);
  } catch {
    return null;
  }
}

function parsed(key: string, shelf?: Shelf): Fields {
  try {
    return fieldsOf(JSON.parse(storedText(key, shelf) ?? ""));
  } catch {
    return {};
  }
}

/** Empty unless the record is there, and of this version. */
export function load(key: string, shelf?: Shelf): Fields {
  const record = parsed(key, shelf);
  return record.version === VERSION ? record : {};
}

export function isOfLaterVersion(key: string, shelf?: Shelf): boolean {
  const { version } = parsed(key, shelf);
  return typeof version === "number" && version > VERSION;
}

/** Leaves a later version's record alone, so that a server's rollback loses nothing. */
export function store(key: string, fields: object, shelf: Shelf = "localStorage"): void {
  if (isOfLaterVersion(key, shelf)) return;
  try {
    window[shelf].setItem(`tandem.${key}`, JSON.stringify({ version: VERSION, ...fields }));
  } catch {
    // What was set then lasts only as long as the page.
  }
}
