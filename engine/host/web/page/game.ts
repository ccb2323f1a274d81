// A game's page: from the join screen into play, and back.
import { Loudspeaker } from "./audio";
import { Client, STATS_BEFORE_JOINING, type Stats } from "./client";
import { element } from "./dom";
import type { Link } from "./link";
import { NOTICES, type Notice, noticeOf, show, showNotice } from "./screens";
import { recall, remember } from "./settings";
import { SocketLink } from "./socket_link";
import { SoloLink } from "./solo_link";

declare global {
  interface Window {
    tandem: { stats(): Stats };
  }
}

const query = new URLSearchParams(location.search);
const nameField = element("name", HTMLInputElement);
const onClick = (id: string, act: () => void) =>
  element(id, HTMLButtonElement).addEventListener("click", act);

function connectMuteButton(speaker: Loudspeaker): void {
  const button = element("mute", HTMLButtonElement);
  const mute = (muted: boolean) => {
    speaker.muted = muted;
    button.setAttribute("aria-pressed", String(muted));
  };
  mute(recall("muted") === "true");
  button.addEventListener("click", (event) => {
    mute(!speaker.muted);
    remember("muted", String(speaker.muted));
    // After a click, the space bar belongs to the game again.
    if (event.detail > 0) button.blur();
  });
}

/** The client, or the reason why there cannot be one. */
async function load(): Promise<Client | Notice> {
  const canvas = element("picture", HTMLCanvasElement);
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) return NOTICES.noWebGl;
  // Without this, the browser would never restore the context.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  const speaker = new Loudspeaker();
  connectMuteButton(speaker);

  const maxDensity = query.get("quality") === "low" ? 1 : 2;
  const client = await Client.load({ canvas, gl, speaker, maxDensity });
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

const online = () => SocketLink.open(query.get("room"));
let lastWay: () => Promise<Link> = online;

async function play(open: () => Promise<Link>): Promise<void> {
  lastWay = open;
  show("waiting");
  const client = await loading;
  if (!(client instanceof Client)) return showNotice(client);
  const link = await open().catch(console.warn);
  if (!link) return showNotice(NOTICES.unreachable);
  const farewell = await client.play(link, nameField.value, () => show("playing"));
  if (farewell.ending === "left") show("join");
  else showNotice(noticeOf(farewell));
}

element("join", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  remember("name", nameField.value);
  void play(event.submitter?.id === "alone" ? SoloLink.open : online);
});
onClick("retry", () => void play(lastWay));
onClick("reload", () => location.reload());
onClick("back", () => show("join"));

const room = query.get("room");
if (room) element("room", HTMLElement).textContent = `Room ${room}`;
nameField.value = query.get("name") ?? recall("name");
if (query.has("name")) {
  void play(online);
} else {
  show("join");
  if (matchMedia("(pointer: fine)").matches) nameField.focus();
  void loading.then((client) => client instanceof Client || showNotice(client));
}
