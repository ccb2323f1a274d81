// The choice of a room: the join screen's buttons, and the room in the page's address.
import { element, onClick } from "./dom";
import type { Way } from "./play";
import type { RoomRequest } from "./socket_link";

/** The game has no public rooms. */
const BY_CODE = document.body.dataset.rooms === "by-code";

const codeField = element("code", HTMLInputElement);

const roomInLink = (link: string) => new URLSearchParams(/\?[^#\s]*/.exec(link)?.[0]).get("room");

export const linkedRoom = () => roomInLink(location.href);

export const codeOf = (way: Way) =>
  way === "alone" ? undefined : (way.join ?? way.room ?? way.back);

export const creates = (way: Way) => way !== "alone" && "create" in way;

/** What the main button does, and `?name=`. */
export function mainWay(): RoomRequest {
  const room = linkedRoom();
  if (!BY_CODE) return room ? { room } : {};
  return room ? { join: room } : { create: "" };
}

function arrange(): void {
  const room = linkedRoom();
  element("room", HTMLElement).textContent = `Room ${room}`;
  element("linked", HTMLElement).hidden = !room;
  element("by-code", HTMLElement).hidden = Boolean(room);
  if (!BY_CODE) return;
  element("online", HTMLElement).textContent = room ? "Join the room" : "Create a room";
  element("create", HTMLElement).hidden = !room;
}

/** Puts the room in the address bar, so that a reload finds it. An empty code takes it out. */
export function setLinkedRoom(room: string): void {
  const url = new URL(location.href);
  if (room) url.searchParams.set("room", room);
  else url.searchParams.delete("room");
  history.replaceState(null, "", url);
  arrange();
}

export function offerToCorrect(code: string): void {
  setLinkedRoom("");
  codeField.value = code;
  codeField.focus();
}

export function connectJoinScreen(play: (way: Way) => void): void {
  element("join", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const pressed = event.submitter?.id;
    if (pressed === "alone") play("alone");
    else play(pressed === "create" ? { create: "" } : mainWay());
  };
  // A form of its own, so that Enter in the code's field joins that room.
  element("code-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    play({ join: roomInLink(codeField.value) ?? codeField.value });
  };
  onClick("unlink", () => offerToCorrect(""));
  arrange();
}
