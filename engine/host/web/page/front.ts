// The front page: the server's games, and who is in them.
import { element, make } from "./dom";

interface Game {
  title: string;
  description: string;
  playable: boolean;
  rooms: { code: string; players: number; seats: number }[];
}

interface State {
  name: string;
  games: Record<string, Game>;
}

const POLL_MS = 5000;

/** Cards are kept between polls, so that a link never vanishes under the pointer or the focus. */
const headCounts = new Map<string, HTMLElement>();

function addCard(name: string, game: Game): HTMLElement {
  const card = make("a", "card game");
  card.href = `${encodeURIComponent(name)}/`;
  const headCount = make("span", "heads");
  const foot = make("div", "foot");
  foot.append(headCount, make("span", "button primary", "Play"));
  card.append(make("h2", "", game.title), make("p", "", game.description), foot);
  element("games", HTMLElement).append(card);
  headCounts.set(name, headCount);
  return headCount;
}

function present(state: State): void {
  document.title = element("server", HTMLElement).textContent = state.name;
  for (const [name, game] of Object.entries(state.games)) {
    if (!game.playable) continue;
    const players = game.rooms.reduce((sum, room) => sum + room.players, 0);
    const headCount = headCounts.get(name) ?? addCard(name, game);
    headCount.textContent = players > 0 ? `${players} playing` : "Be the first";
    headCount.classList.toggle("live", players > 0);
  }
}

async function poll(): Promise<void> {
  const status = element("status", HTMLElement);
  try {
    const response = await fetch("state", { cache: "no-store" });
    present((await response.json()) as State);
    status.textContent = headCounts.size > 0 ? "" : "This server has no game for a browser.";
  } catch {
    status.textContent = "The server does not answer. Still trying…";
  }
  setTimeout(poll, POLL_MS);
}

void poll();
