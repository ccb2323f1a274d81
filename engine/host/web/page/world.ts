// The page of a persistent game, which has one world and no rooms.
import type { Client } from "./client";
import { element, onClick } from "./dom";
import { canKeepGuest, guestToken, isSupplanted, keepGuestToken } from "./identity";
import { login, MAX_LOGIN_BYTES, setLogin, takeLoginFromAddress } from "./login";
import { leaveJoinScreen, openPage, play } from "./play";
import { arrival, travellerCredentials } from "./portal";
import { showNotice } from "./screens";
import type { Seat } from "./seats";

let playAgain = playOnline;
/** Ends the stay in the world, if there is one, and begins another with the latest credentials. */
let rejoin: (() => void) | undefined;
/** The guest that this stay has made, on a first visit. */
let newGuest: number[] | undefined;

function playAlone(): Promise<void> {
  playAgain = playAlone;
  const nothing = () => ({});
  return play("alone", nothing, nothing);
}

async function playOnline(): Promise<void> {
  playAgain = playOnline;
  if (login().length > MAX_LOGIN_BYTES) {
    const text = `The login token is longer than ${MAX_LOGIN_BYTES} bytes.`;
    showNotice({ title: "Cannot join", text, remedy: "refused" });
    return;
  }
  let token: number[] | undefined;
  let ticket: number[] | undefined;
  let again = false;
  const credentials = () => {
    const traveller = travellerCredentials();
    token = traveller?.token ?? guestToken();
    ticket = traveller?.ticket;
    return { token, takeOver: true, login: login(), ticket };
  };
  const onSeated = (seat: Seat, client: Client) => {
    rejoin = () => {
      again = true;
      // Not from within the update that has seated the player.
      queueMicrotask(() => client.leave());
    };
    if (!token && !ticket) newGuest = seat.token;
    keepGuestToken(ticket ? seat.token : (token ?? seat.token));
    yieldToStoredGuest();
  };
  await play({}, credentials, onSeated);
  rejoin = newGuest = undefined;
  if (again) await playOnline();
}

/** Two tabs that make their first visit at once get two guests. The one that is stored goes on. */
function yieldToStoredGuest(): void {
  if (newGuest && isSupplanted(newGuest)) rejoin?.();
}

function arrange(): void {
  const isGuest = login().length === 0;
  element("as-guest", HTMLElement).style.display = isGuest ? "none" : "";
  element("forgetful", HTMLElement).hidden = !isGuest || canKeepGuest();
}

element("join", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  void leaveJoinScreen();
  void (event.submitter?.id === "alone" ? playAlone() : playOnline());
};
onClick("retry", () => void playAgain());
onClick("as-guest", () => {
  setLogin("");
  arrange();
  void playOnline();
});
addEventListener("storage", yieldToStoredGuest);
// A link to the open page that differs only in its token does not load it again.
addEventListener("hashchange", () => {
  if (!takeLoginFromAddress()) return;
  arrange();
  rejoin?.();
});

takeLoginFromAddress();
if (arrival) setLogin(arrival.login);
arrange();
openPage(() => void playOnline());
