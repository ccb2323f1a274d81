// Who the player is in a persistent world: the guest's token, which the browser keeps for good.
import { isOfLaterVersion, load, store } from "./storage";

const RECORD = `identity.${document.body.dataset.game}`;
const TOKEN_BYTES = 16;

/** For a browser that stores nothing, or whose storage is cleared in play. */
let ofThisPage: number[] | undefined;

const isByte = (value: unknown) => value === (Number(value) & 255);

/** All zeros is what a player gets who is no guest. */
const isToken = (value: unknown): value is number[] =>
  Array.isArray(value) &&
  value.length === TOKEN_BYTES &&
  value.every(isByte) &&
  value.some(Boolean);

function stored(): number[] | undefined {
  const { token } = load(RECORD);
  return isToken(token) ? token : undefined;
}

export const guestToken = () => stored() ?? ofThisPage;

/** Never replaces a stored token, which is the only key to all that its player owns. */
export function keepGuestToken(token: number[]): void {
  if (!isToken(token)) return;
  ofThisPage = token;
  if (stored()) return;
  store(RECORD, { token });
  // Otherwise the browser may clear the site's storage when the disk runs low.
  navigator.storage?.persist?.().catch(() => {});
}

/** Whether another tab has stored a guest other than this one. */
export function isSupplanted(token: number[]): boolean {
  const kept = stored();
  return isToken(token) && kept !== undefined && `${kept}` !== `${token}`;
}

/** False if storage is forbidden or full, or holds a later version's record. */
export function canKeepGuest(): boolean {
  if (stored()) return true;
  if (isOfLaterVersion(RECORD)) return false;
  // Not under the record's own key, to which another tab may be writing.
  try {
    localStorage.setItem("tandem.probe", " ".repeat(200));
    localStorage.removeItem("tandem.probe");
    return true;
  } catch {
    return false;
  }
}
