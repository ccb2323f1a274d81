// The front page: this server's games, the other servers, and who is playing.
import { element, make } from "./dom";
import { follow } from "./follow";
import type { Game, State } from "./server_state";

function showHeads(label: HTMLElement, players: number): void {
  label.textContent = players > 0 ? `${players.toLocaleString("en")} playing` : "Be the first";
  label.classList.toggle("live", players > 0);
}

/** Gives the label of its head count. */
function addGame({ name, title, description }: Game): HTMLElement {
  const card = make("a", "card game");
  card.href = `${encodeURIComponent(name)}/`;
  const cover = Object.assign(make("img", "cover"), { src: `${card.href}cover.svg`, alt: "" });
  const heads = make("span", "heads");
  const foot = make("div", "foot");
  foot.append(heads, make("span", "button primary", "Play"));
  const words = make("div", "stack");
  words.append(make("h2", "", title), make("p", "", description), foot);
  card.append(cover, words);
  element("games", HTMLElement).append(card);
  return heads;
}

/** Its row leads to the address that this server gives, whatever the other one says. */
function addServer(address: string): void {
  const url = new URL(address.endsWith("/") ? address : `${address}/`);
  const row = Object.assign(make("a", "card server"), { href: url.href, hidden: true });
  const name = Object.assign(make("h3", ""), { dir: "auto" });
  const details = make("p", "");
  const heads = make("span", "heads");
  const words = make("div", "");
  words.append(name, details);
  row.append(words, heads);
  const list = element("servers", HTMLElement);
  list.append(row);

  const reveal = (shown: boolean) => {
    row.hidden = !shown;
    element("others", HTMLElement).hidden = !list.querySelector("a:not([hidden])");
  };
  const count = (counts: State["counts"]) =>
    showHeads(
      heads,
      [...counts.here.values()].reduce((sum, players) => sum + players, 0),
    );
  void follow(url, {
    present(state) {
      name.textContent = state.name.trim() || url.host;
      details.textContent = [url.host, ...state.games.map((game) => game.title)].join(" · ");
      count(state.counts);
      reveal(true);
    },
    count,
    gone: () => reveal(false),
  });
}

// Cards and rows are kept between answers, so that a link is never swapped under the pointer.
const headsByGame = new Map<string, HTMLElement>();
const followed = new Set<string>();
const status = element("status", HTMLElement);

function countGames(counts: State["counts"]): void {
  for (const [game, heads] of headsByGame) {
    showHeads(heads, (counts.here.get(game) ?? 0) + (counts.elsewhere.get(game) ?? 0));
  }
}

void follow(new URL(".", location.href), {
  present({ name, games, counts, otherServers }) {
    document.title = element("server", HTMLElement).textContent = name.trim() || location.host;
    status.textContent =
      games.length > 0
        ? "Pick a game. Nothing to install."
        : "This server has no game for a browser.";
    for (const game of games) {
      if (!headsByGame.has(game.name)) headsByGame.set(game.name, addGame(game));
    }
    countGames(counts);
    for (const address of otherServers) {
      if (followed.has(address)) continue;
      followed.add(address);
      try {
        addServer(address);
      } catch (error) {
        console.warn(`Cannot list ${address}`, error);
      }
    }
  },
  count: countGames,
  gone() {
    status.textContent = "The server does not answer. Still trying…";
    for (const heads of headsByGame.values()) {
      heads.textContent = "";
      heads.classList.remove("live");
    }
  },
});
