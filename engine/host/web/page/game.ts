// A game's page: from the join screen into play, and back.
import { Loudspeaker } from "./audio";
import { Client, STATS_BEFORE_JOINING, type Stats } from "./client";
import { element } from "./dom";
import type { Link } from "./link";
import { nameField } from "./name_field";
import { NOTICES, type Notice, noticeOf, show, showNotice } from "./screens";
import { choose, settings } from "./settings";
import { applyFullscreen, connectSettingsPanel } from "./settings_panel";
import { SocketLink } from "./socket_link";
import { SoloLink } from "./solo_link";

declare global {
  interface Window {
    tandem: { stats(): Stats };
  }
}

const query = new URLSearchParams(location.search);
const onClick = (id: string, act: () => void) =>
  element(id, HTMLButtonElement).addEventListener("click", act);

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
  choose({ name: nameField.value });
  applyFullscreen();
  void play(event.submitter?.id === "alone" ? SoloLink.open : online);
});
onClick("retry", () => void play(lastWay));
for (const id of ["reload", "restart"]) onClick(id, () => location.reload());
onClick("back", () => show("join"));
connectSettingsPanel();

const room = query.get("room");
if (room)
  Object.assign(element("room", HTMLElement), { textContent: `Room ${room}`, hidden: false });
nameField.value = query.get("name") ?? settings.name;
if (query.has("name")) {
  void play(online);
} else {
  show("join");
  if (matchMedia("(pointer: fine)").matches) nameField.focus();
  void loading.then((client) => client instanceof Client || showNotice(client));
}
