// The signed token of a game's own login service, which the tab keeps.
import { load, store } from "./storage";

/** As many as a hello holds. */
export const MAX_LOGIN_BYTES = 880;

const RECORD = `login.${document.body.dataset.game}`;

const { token: storedToken } = load(RECORD, "sessionStorage");
let current = typeof storedToken === "string" ? storedToken : "";

/** Empty for a guest. */
export const login = () => new TextEncoder().encode(current);

export function setLogin(token: string): void {
  // One that is too long is kept just long enough to go on being refused.
  current = token.slice(0, MAX_LOGIN_BYTES + 1);
  store(RECORD, { token: current }, "sessionStorage");
}

/** Takes `#login=` out of the address, lest it be bookmarked or shared. False if there is none. */
export function takeLoginFromAddress(): boolean {
  // A plus is a digit of base 64 here, and not a space.
  const token = new URLSearchParams(location.hash.slice(1).replace(/\+/g, "%2B")).get("login");
  if (token === null) return false;
  setLogin(token);
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}
