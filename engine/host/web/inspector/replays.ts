// Watching and saving recordings.
import { element, make, onClick } from "../page/dom";
import { type Focus, messageOf, type Showing, type Signal } from "../tools/showing";
import { type Cell, figure, fillTable, setText } from "../tools/table";
import { ask, type Recordings, type State } from "./server";
import { bytes } from "./words";

/** A route that gives a recording, and its query. */
export type Source = [route: string, query: Record<string, string>];

const dialog = element("watching", HTMLDialogElement);
let frame: HTMLIFrameElement | undefined;
let showing: Showing | undefined;

function complain(error: unknown): void {
  setText(element("trouble-text", HTMLElement), messageOf(error));
  element("trouble", HTMLDialogElement).showModal();
}

/** Without a source, the page asks for a file. */
export async function watch(game: string, source?: Source, focus?: Focus): Promise<void> {
  try {
    showing = source && { file: await (await ask(...source)).arrayBuffer(), focus };
  } catch (error) {
    return complain(error);
  }
  frame?.remove();
  frame = Object.assign(make("iframe", ""), { src: `../${game}/replay.html`, title: "Replay" });
  dialog.append(frame);
  dialog.showModal();
}

export async function save(source: Source): Promise<void> {
  try {
    const response = await ask(...source);
    const download = response.headers.get("Content-Disposition")?.split("filename=")[1] ?? "";
    const href = URL.createObjectURL(await response.blob());
    Object.assign(make("a", ""), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    complain(error);
  }
}

export function listRecordings({ folder, files }: Recordings, { game, games }: State): void {
  const playable = games.some((each) => each.name === game && each.playable);
  const rows = files
    .filter(({ name }) => name.replace(/^\w+(-\d+){3}-/, "").startsWith(`${game}-`))
    .map(({ name, bytes: size }): Cell[] => {
      const source: Source = ["recording", { name }];
      const watching = playable ? { text: "Watch", onClick: () => void watch(game, source) } : "";
      return [
        name,
        figure(bytes(size)),
        watching,
        { text: "Save", onClick: () => void save(source) },
      ];
    });
  fillTable(element("recordings", HTMLTableElement), [], rows, `There are none in ${folder}.`);
}

addEventListener("message", ({ origin, source, data }: MessageEvent<Signal>) => {
  const page = frame?.contentWindow;
  if (origin !== location.origin || !page || source !== page) return;
  if (data === "close") dialog.close();
  if (data === "ready" && showing) page.postMessage(showing, location.origin);
  if (data === "ready") page.focus();
});
dialog.onclose = () => frame?.remove();
onClick("stop-watching", () => dialog.close());
