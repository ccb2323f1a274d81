// A game's page: from the join screen into play, and back.
import { Loudspeaker } from "./audio";
import { Client, STATS_BEFORE_JOINING, type Stats } from "./client";
import { element, onClick } from "./dom";
import { openInvitation } from "./invitation";
import {
  codeOf,
  connectJoinScreen,
  creates,
  mainWay,
  offerToCorrect,
  setLinkedRoom,
  type Way,
} from "./join_screen";
import { nameField } from "./name_field";
import { NOTICES, type Notice, noticeOf, show, showNotice } from "./screens";
import { claimFor, keepSeat, type Seat } from "./seats";
import { choose, settings } from "./settings";
import { applyFullscreen, connectSettingsPanel } from "./settings_panel";
import { SocketLink } from "./socket_link";
import { fetchSolo, SoloLink } from "./solo_link";

declare global {
  interface Window {
    tandem: { stats(): Stats };
  }
}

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
  const silence = element("silence", HTMLElement);
  const onSilence = (silent: boolean) => silence.toggleAttribute("hidden", !silent);

  const maxDensity = query.get("quality") === "low" ? 1 : 2;
  const client = await Client.load({
    canvas,
    gl,
    speaker: new Loudspeaker(),
    maxDensity,
    onSilence,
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

let lastWay: Way = {};

async function play(way: Way, onPrivateRoom?: () => void): Promise<void> {
  lastWay = way;
  show("waiting");
  const client = await loading;
  if (!(client instanceof Client)) return showNotice(client);
  const link = await (way === "alone" ? SoloLink.open() : SocketLink.open(way)).catch(console.warn);
  if (!link) return showNotice(NOTICES.unreachable);

  const code = codeOf(way);
  const isPrivate = code !== undefined || creates(way);
  let held: Seat | undefined;
  const farewell = await client.play(link, nameField.value, claimFor(code), (seat) => {
    show("playing");
    element("invite", HTMLElement).hidden = !isPrivate;
    if (!isPrivate) return;
    held = seat;
    keepSeat(seat);
    setLinkedRoom(seat.room);
    lastWay = mainWay();
    onPrivateRoom?.();
  });
  // Again, so that of two tabs' seats, the link gives back the one that was left last.
  if (held) keepSeat(held);
  if (farewell.ending === "left") showJoinScreen();
  else showNotice(noticeOf(farewell));
}

function startPlaying(way: Way): void {
  choose({ name: nameField.value });
  // The full screen would cover a dialog that was opened before it.
  const resized = applyFullscreen();
  void play(way, () => creates(way) && resized.then(() => openInvitation()));
}

function showJoinScreen(): void {
  show("join");
  // After the client, which every way of playing needs.
  void loading.then(fetchSolo).catch(console.warn);
}

connectJoinScreen(startPlaying);
connectSettingsPanel();
onClick("invite", openInvitation);
onClick("retry", () => void play(lastWay));
for (const id of ["reload", "restart"]) onClick(id, () => location.reload());
onClick("back", showJoinScreen);
onClick("create-instead", () => startPlaying({ create: "" }));
onClick("correct", () => {
  showJoinScreen();
  offerToCorrect(codeOf(lastWay) ?? "");
});

nameField.value = query.get("name") ?? settings.name;
if (query.has("name")) {
  void play(mainWay());
} else {
  showJoinScreen();
  if (matchMedia("(pointer: fine)").matches) nameField.focus();
  void loading.then((client) => client instanceof Client || showNotice(client));
}
