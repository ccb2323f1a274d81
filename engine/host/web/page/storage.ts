// The records that the pages keep in localStorage, each a JSON object with a `version`. Storage may
// be forbidden, full or corrupt; the game goes on. tests/browser/stored.json pins every version.
import { type Fields, fieldsOf } from "./fields";

const VERSION = 1;

export function storedText(key: string): string | null {
  try {
    return localStorage.getItem(`tandem.${key}`);
  } catch {
    return null;
  }
}

function parsed(key: string): Fields {
  try {
    return fieldsOf(JSON.parse(storedText(key) ?? ""));
  } catch {
    return {};
  }
}

/** Empty unless the record is there, and of this version. */
export function load(key: string): Fields {
  const record = parsed(key);
  return record.version === VERSION ? record : {};
}

/** Leaves a later version's record alone, so that a server's rollback loses nothing. */
export function store(key: string, fields: object): void {
  const { version } = parsed(key);
  if (typeof version === "number" && version > VERSION) return;
  try {
    localStorage.setItem(`tandem.${key}`, JSON.stringify({ version: VERSION, ...fields }));
  } catch {
    // What was set then lasts only as long as the page.
  }
}
