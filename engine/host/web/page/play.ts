// What every game's page does: from the join screen into play, and back.
import { Loudspeaker } from "./audio";
import { Client } from "./client";
import { type Credentials, STATS_BEFORE_JOINING, type Stats } from "./connection";
import { element, onClick } from "./dom";
import { nameField } from "./name_field";
import { arrival, dropTicket, goThrough, keepTraveller, travellerName } from "./portal";
import { NOTICES, type Notice, noticeOf, show, showNotice } from "./screens";
import type { Seat } from "./seats";
import { choose, settings } from "./settings";
import { applyFullscreen, connectSettingsPanel } from "./settings_panel";
import { isPublic, type RoomRequest, SocketLink } from "./socket_link";
import { fetchSolo, SoloLink } from "./solo_link";
import { interruptedStay, keepStay } from "./stay";
import { reloadForNewVersion, reloadIfRebuilt } from "./version";

export type Way = RoomRequest | "alone";

declare global {
  interface Window {
    tandem: { stats(): Stats };
  }
}

const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"];

const THROUGH_PORTAL = "Through the portal…";

const query = new URLSearchParams(location.search);

/** The client, or the reason why there cannot be one. */
async function load(): Promise<Client | Notice> {
  const canvas = element("picture", HTMLCanvasElement);
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) return NOTICES.noWebGl;
  const noPicture = element("no-picture", HTMLElement);
  canvas.addEventListener("webglcontextlost", (event) => {
    // Without this, the browser would never restore the context.
    event.preventDefault();
    noPicture.hidden = false;
  });
  canvas.addEventListener("webglcontextrestored", () => {
    noPicture.hidden = true;
  });
  const card = element("reconnecting", HTMLElement);
  const why = element("reconnecting-why", HTMLElement);
  const usualReason = why.textContent;
  const onReconnecting = (reconnecting: boolean, reason: string) => {
    card.hidden = !reconnecting;
    const text = reason || usualReason;
    // A screen reader would repeat it on every frame.
    if (why.textContent !== text) why.textContent = text;
  };

  const maxDensity = query.get("quality") === "low" ? 1 : 2;
  const client = await Client.load({
    canvas,
    gl,
    speaker: new Loudspeaker(),
    maxDensity,
    overlay: {
      shown: query.has("overlay"),
      sliders: query.get("overlay") === "sliders" || THIS_MACHINE.includes(location.hostname),
    },
    onReconnecting,
  });
  if (!client.openGraphics()) return NOTICES.noWebGl;
  window.tandem = { stats: () => client.stats() };
  onClick("leave", () => client.leave());
  // A trap, or an overflow of the stack, leaves the module in no state to go on.
  const onFailure = (error: unknown) => {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) return;
    client.abandon();
    showNotice(NOTICES.crashed);
  };
  addEventListener("error", ({ error }) => onFailure(error));
  addEventListener("unhandledrejection", ({ reason }) => onFailure(reason));
  return client;
}

window.tandem = { stats: () => ({ ...STATS_BEFORE_JOINING }) };
const loading = load().catch((error: unknown) => {
  console.error(error);
  return NOTICES.notLoaded;
});

/** Plays until the stay ends, and then shows why. */
export async function play(
  way: Way,
  credentials: () => Credentials,
  onSeated: (seat: Seat, client: Client) => void,
): Promise<void> {
  show("waiting");
  const client = await loading;
  if (!(client instanceof Client)) return showNotice(client);
  const datagrams = query.get("transport") !== "ws";
  const opening =
    way === "alone" ? SoloLink.open() : SocketLink.open(new URL(location.href), way, datagrams);
  const link = await opening.catch(console.warn);
  if (!link) return showNotice(NOTICES.unreachable);

  let seated = false;
  const shown = credentials();
  const farewell = await client.play(link, nameField.value, shown, (seat) => {
    if (shown.ticket) keepTraveller(seat.token);
    if (seated) reloadIfRebuilt().catch(console.warn);
    seated = true;
    show("playing");
    onSeated(seat, client);
    if (way !== "alone") keepStay(isPublic(way) ? { back: seat.room } : { room: seat.room });
  });
  dropTicket();
  if (farewell.ending === "travelled") {
    element("waiting", HTMLElement).textContent = THROUGH_PORTAL;
    show("waiting");
    const login = new TextDecoder().decode(shown.login);
    if (goThrough(farewell.text, nameField.value, login, seated)) return;
  }
  if (farewell.ending === "wrong_version" && way !== "alone") {
    keepStay(way);
    if (reloadForNewVersion()) return;
  }
  // After a trap the seat is still held, and the notice offers a reload.
  if (farewell.ending !== "none") keepStay(undefined);
  if (farewell.ending === "left") showJoinScreen();
  else showNotice(noticeOf(farewell));
}

/** Call it from within the player's gesture. It is over once the screen has its size. */
export function leaveJoinScreen(): Promise<void> {
  choose({ name: nameField.value });
  return applyFullscreen();
}

export function showJoinScreen(): void {
  show("join");
  // After the client, which every way of playing needs.
  if (!element("alone", HTMLElement).hidden) void loading.then(fetchSolo).catch(console.warn);
}

/** `playAtOnce` is for a portal or a refresh in play, which give the room, or a `?name=`. */
export function openPage(playAtOnce: (back?: RoomRequest) => void): void {
  connectSettingsPanel();
  for (const id of ["reload", "restart"]) onClick(id, () => location.reload());
  onClick("back", showJoinScreen);

  nameField.value = travellerName() ?? query.get("name") ?? settings.name;
  if (arrival) element("waiting", HTMLElement).textContent = THROUGH_PORTAL;
  const back = arrival ? { back: arrival.room } : interruptedStay();
  if (back || query.has("name")) {
    playAtOnce(back);
  } else {
    showJoinScreen();
    if (matchMedia("(pointer: fine)").matches) nameField.focus();
    void loading.then((client) => client instanceof Client || showNotice(client));
  }
}
