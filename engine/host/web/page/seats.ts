// The resume tokens with which a player gets their place in a room back.
import { fieldsOf } from "./fields";
import { load, type Shelf, store } from "./storage";

export interface Seat {
  room: string;
  /** The bytes of the engine's `ResumeToken`. */
  token: number[];
}

export interface Claim extends Seat {
  /** Even from a connection that the server still takes for alive. */
  takeOver: boolean;
}

const RECORD = `seats.${document.body.dataset.game}`;
const MAX_SEATS = 8;
const TOKEN_BYTES = 16;

function isSeat(value: unknown): value is Seat {
  const { room, token } = fieldsOf(value);
  return typeof room === "string" && Array.isArray(token) && token.length === TOKEN_BYTES;
}

/** The latest first. */
function seatsOn(shelf: Shelf): Seat[] {
  const { seats } = load(RECORD, shelf);
  return Array.isArray(seats) ? seats.filter(isSeat) : [];
}

/** A seat in a private room outlasts its tab, as its link leads back to it. */
export function keepSeat(seat: Seat, beyondTab: boolean): void {
  const shelves: Shelf[] = beyondTab ? ["sessionStorage", "localStorage"] : ["sessionStorage"];
  for (const shelf of shelves) {
    const others = seatsOn(shelf).filter(({ room }) => room !== seat.room);
    store(RECORD, { seats: [seat, ...others].slice(0, MAX_SEATS) }, shelf);
  }
}

/** This tab's own seat is taken over. Another tab's is given only if it is free. */
export function claimFor(code: string | undefined): Claim | undefined {
  if (!code) return undefined;
  const claims = [
    ...seatsOn("sessionStorage").map((seat) => ({ ...seat, takeOver: true })),
    ...seatsOn("localStorage").map((seat) => ({ ...seat, takeOver: false })),
  ];
  // Only the server knows which room a loosely typed code means. The latest is the best guess, and
  // any other room ignores its token.
  return claims.find(({ room }) => room === code.toUpperCase()) ?? claims[0];
}
