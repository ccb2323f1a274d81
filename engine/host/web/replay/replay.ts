// A game's replay page. Its recording comes from a file, the inspector, or `replay FILE --watch`.
import { element, onClick } from "../page/dom";
import { type Focus, fetchAsAdmin, messageOf, type Showing, type Signal } from "../tools/showing";
import { setText } from "../tools/table";
import { WorldTables } from "../tools/world_tables";
import { type Facts, Theatre } from "./theatre";
import { Transport } from "./transport";

declare global {
  interface Window {
    tandemReplay?(): Facts & { playing: boolean };
  }
}

/** Verifying holds the page up, so a longer recording waits to be asked. */
const LONGEST_VERIFIED_SECONDS = 60;
const TABLES_INTERVAL_MS = 200;

const panel = element("tables", HTMLElement);
const verdict = element("verdict", HTMLElement);
const tables = new WorldTables(
  element("table", HTMLSelectElement),
  element("rows", HTMLTableElement),
);
const signal = (what: Signal) => parent !== window && parent.postMessage(what, location.origin);

function complain(problem: string): void {
  element("theatre", HTMLElement).hidden = true;
  element("opening", HTMLElement).hidden = false;
  setText(element("problem", HTMLElement), problem);
}

function judge(text: string, good: boolean): void {
  setText(verdict, text);
  verdict.className = good ? "good" : "bad";
}

class Page {
  private readonly transport: Transport;
  private isOpen = false;
  private lastFrame = 0;
  private listed = { time: 0, tick: -1 };

  constructor(private readonly theatre: Theatre) {
    this.transport = new Transport(theatre);
    window.tandemReplay = () => ({ ...theatre.facts, playing: this.transport.playing });
    onClick("verify", () => this.verify());
    onClick("show-tables", () => this.showTables(Boolean(panel.hidden)));
    requestAnimationFrame((now) => this.animate(now));
  }

  open({ file, focus }: Showing): void {
    const { theatre } = this;
    this.isOpen = theatre.open(file);
    const { facts } = theatre;
    if (!this.isOpen) {
      complain(`This file cannot be opened: ${facts.problem}.`);
      return;
    }
    element("opening", HTMLElement).hidden = true;
    element("theatre", HTMLElement).hidden = false;

    const noted: Focus = { sentence: facts.note, player: facts.note_player, tick: facts.note_tick };
    const { sentence, player, tick, row, other } = focus ?? noted;
    const rows = [row, other].filter((each) => !!each);
    theatre.mark(rows);
    tables.mark(rows);
    theatre.watch(player);
    this.transport.begin(player ? tick : undefined);
    const room = [facts.game, facts.room].filter(Boolean).join(", room ");
    setText(element("note", HTMLElement), player ? sentence : `${room}: ${sentence}`);

    const seconds = (facts.last_tick - facts.first_tick) / facts.tick_rate;
    element("verify", HTMLElement).hidden = !facts.runs || seconds <= LONGEST_VERIFIED_SECONDS;
    this.showTables(!facts.runs || !theatre.hasPicture);
    if (!facts.runs) {
      const why =
        facts.game === document.body.dataset.game ? facts.problem : `it is of ${facts.game}`;
      judge(`It cannot be run again: ${why}. These are its key frames.`, false);
    } else if (seconds <= LONGEST_VERIFIED_SECONDS) {
      this.verify();
    } else {
      judge(facts.truncated ? "The file is cut short." : "", false);
    }
  }

  private verify(): void {
    this.theatre.verify();
    const { fault, truncated } = this.theatre.facts;
    element("verify", HTMLElement).hidden = true;
    const agrees = truncated
      ? "Verified, up to where the file is cut short."
      : "Verified: it runs again bit for bit.";
    judge(fault ? `Not as it was played: ${fault}.` : agrees, !fault);
  }

  private showTables(shown: boolean): void {
    panel.hidden = !shown;
    element("show-tables", HTMLElement).ariaPressed = String(shown);
    this.listed.tick = -1;
  }

  private animate(now: number): void {
    const dt = (now - this.lastFrame) / 1000;
    this.lastFrame = now;
    if (this.isOpen) {
      this.transport.advance(dt);
      const { tick } = this.theatre.facts;
      const due = !this.transport.playing || now - this.listed.time > TABLES_INTERVAL_MS;
      if (!panel.hidden && due && tick !== this.listed.tick) {
        this.listed = { time: now, tick };
        tables.show(this.theatre.tables());
      }
    }
    requestAnimationFrame((next) => this.animate(next));
  }
}

async function start(): Promise<void> {
  addEventListener("keydown", ({ code }) => code === "Escape" && signal("close"));
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError)
      complain("The game's rules failed on this recording.");
  });
  const page = new Page(await Theatre.load(element("picture", HTMLCanvasElement)));
  const openFile = async (file?: File) => file && page.open({ file: await file.arrayBuffer() });

  const chooser = element("file", HTMLInputElement);
  chooser.onchange = () => void openFile(chooser.files?.[0]);
  chooser.disabled = false;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void openFile(event.dataTransfer?.files[0]);
  });
  addEventListener("message", ({ origin, source, data }: MessageEvent<Showing>) => {
    if (origin === location.origin && source === parent) page.open(data);
  });
  signal("ready");

  const token = new URLSearchParams(location.search).get("token");
  if (token) page.open({ file: await (await fetchAsAdmin("recording", token)).arrayBuffer() });
}

start().catch((error: unknown) => complain(messageOf(error)));
