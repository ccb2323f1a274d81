// The page of a game that is played in rooms.
import { element, onClick } from "./dom";
import { openInvitation } from "./invitation";
import {
  codeOf,
  connectJoinScreen,
  creates,
  mainWay,
  offerToCorrect,
  setLinkedRoom,
} from "./join_screen";
import { leaveJoinScreen, openPage, play, showJoinScreen, type Way } from "./play";
import { keepTraveller, travellerCredentials } from "./portal";
import { claimFor, keepSeat, type Seat } from "./seats";
import { isPublic } from "./socket_link";

let lastWay: Way = {};

async function playInRoom(way: Way, onPrivateRoom?: () => void): Promise<void> {
  lastWay = way;
  const code = codeOf(way);
  const isPrivate = way !== "alone" && !isPublic(way);
  let held: Seat | undefined;
  const onSeated = (seat: Seat) => {
    element("invite", HTMLElement).hidden = !isPrivate;
    if (way === "alone") return;
    keepSeat(seat, isPrivate);
    if (!isPrivate) {
      lastWay = {};
      return;
    }
    if (!held) onPrivateRoom?.();
    held = seat;
    setLinkedRoom(seat.room);
    lastWay = mainWay();
  };
  await play(way, () => travellerCredentials() ?? claimFor(code) ?? {}, onSeated);
  // Again, so that of two tabs' seats, the link gives back the one that was left last.
  if (held) keepSeat(held, true);
}

function startPlaying(way: Way): void {
  // One who starts from the join screen is no visitor.
  keepTraveller();
  // The full screen would cover a dialog that was opened before it.
  const resized = leaveJoinScreen();
  void playInRoom(way, () => creates(way) && resized.then(() => openInvitation()));
}

connectJoinScreen(startPlaying);
onClick("invite", openInvitation);
onClick("retry", () => void playInRoom(lastWay));
onClick("create-instead", () => startPlaying({ create: "" }));
onClick("correct", () => {
  showJoinScreen();
  offerToCorrect(codeOf(lastWay) ?? "");
});
openPage((back) => void playInRoom(back ?? mainWay()));
