// Going through portals: from one game's page to another's, which may have another origin.
import type { Credentials } from "./connection";
import { load, store } from "./storage";

/** Who this tab's player is in the game that they last came to by a portal. */
const RECORD = "traveller";
const TOKEN_BYTES = 16;
/** The parts of the address that are the player's choice, and not the room's. */
const CHOICES = ["quality", "transport", "overlay"];

const { game } = document.body.dataset;

export interface Arrival {
  room: string;
  name: string;
  login: string;
}

let ticket: number[] | undefined;

/** Takes it out of the address, lest it be bookmarked or shared. */
function takeArrival(): Arrival | undefined {
  const url = new URL(location.href);
  const told = new URLSearchParams(url.hash.slice(1));
  const bytes = told.get("ticket")?.match(/[\da-f]{2}/g);
  if (bytes?.length !== TOKEN_BYTES) return undefined;
  ticket = bytes.map((byte) => Number.parseInt(byte, 16));
  const room = url.searchParams.get("back") ?? "";
  url.searchParams.delete("back");
  url.hash = "";
  history.replaceState(null, "", url);
  return { room, name: told.get("name") ?? "", login: told.get("login") ?? "" };
}

export const arrival = takeArrival();

const stored = load(RECORD, "sessionStorage");
let known = stored.game === game ? stored : {};

export const travellerName = () => arrival?.name ?? (known.name as string | undefined);

/** Nothing unless they have come by a portal. A ticket of zeros stands for one that is used. */
export function travellerCredentials(): Credentials | undefined {
  const token = Array.isArray(known.token) ? (known.token as number[]) : undefined;
  if (!ticket && !token) return undefined;
  const login = new TextEncoder().encode(arrival?.login ?? String(known.login ?? ""));
  return { token, takeOver: true, login, ticket: ticket ?? Array(TOKEN_BYTES).fill(0) };
}

/** Call it when a stay begins, with its token, and when it is over for good, without. */
export function keepTraveller(token?: number[]): void {
  if (!ticket && !known.token) return;
  known = token ? { game, token, name: travellerName(), login: arrival?.login ?? known.login } : {};
  ticket = undefined;
  store(RECORD, known, "sessionStorage");
}

/** A ticket that got no seat would be refused again. */
export function dropTicket(): void {
  ticket = undefined;
}

/** `passage` is the server's. False if it is no page's address. */
export function goThrough(passage: string, name: string, login: string, seated: boolean): boolean {
  const url = new URL(passage, location.href);
  if (!/^https?:$/.test(url.protocol)) return false;
  for (const [key, value] of new URLSearchParams(location.search)) {
    if (CHOICES.includes(key)) url.searchParams.set(key, value);
  }
  url.hash += `&${new URLSearchParams({ name, login })}`;
  // A page that only sends the player on must not be what the back button leads to.
  location[seated ? "assign" : "replace"](url);
  addEventListener("pageshow", () => location.reload());
  return true;
}
