// Reads what a server says of itself. It may be a stranger's, so nothing is taken on trust.
import { fieldsOf } from "./fields";

const MAX_STATE_BYTES = 1 << 20;
const MAX_COUNTS_BYTES = 8192;
const MAX_GAMES = 64;
const MAX_SERVERS = 16;
const MAX_TEXT_LENGTH = 400;
const MAX_HEADS = 1_000_000;
const TIMEOUT_MS = 7000;

export interface Game {
  name: string;
  title: string;
  description: string;
}

/** Players, by the name of their game. */
export interface Counts {
  here: Map<string, number>;
  /** On the other servers of its network. */
  elsewhere: Map<string, number>;
  /** How many of those there are, if it says so. */
  servers?: number;
}

export interface State {
  name: string;
  /** Those that a browser can play. */
  games: Game[];
  counts: Counts;
  otherServers: string[];
}

const textOf = (value: unknown) =>
  typeof value === "string" ? value.slice(0, MAX_TEXT_LENGTH) : "";

const headsOf = (value: unknown) =>
  typeof value === "number" ? Math.floor(Math.min(Math.max(value, 0), MAX_HEADS)) : 0;

const firstEntries = (value: unknown) => Object.entries(fieldsOf(value)).slice(0, MAX_GAMES);

async function boundedText(response: Response): Promise<string> {
  const reader = response.body?.getReader();
  if (!response.ok || !reader) throw new Error(`HTTP ${response.status}`);
  const decoder = new TextDecoder();
  let text = "";
  for (let bytes = 0; bytes <= MAX_STATE_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return text;
    bytes += value.length;
    text += decoder.decode(value, { stream: true });
  }
  throw new Error("The answer is too long");
}

function stateOf(text: string): State {
  const { name, games, other_servers: others } = fieldsOf(JSON.parse(text));
  if (typeof name !== "string" || fieldsOf(games) !== games) throw new Error("This is no /state");
  const entries = firstEntries(games).map(([key, game]) => [key, fieldsOf(game)] as const);
  return {
    name: textOf(name),
    games: entries
      .filter(([, game]) => game.playable === true && game.listed !== false)
      .map(([key, { title, description }]) => ({
        name: key,
        title: textOf(title),
        description: textOf(description),
      })),
    counts: {
      here: new Map(entries.map(([key, game]) => [key, headsOf(fieldsOf(game.totals).players)])),
      elsewhere: new Map(entries.map(([key, game]) => [key, headsOf(game.players_elsewhere)])),
    },
    otherServers: Array.isArray(others) ? others.slice(0, MAX_SERVERS).map(textOf) : [],
  };
}

/** Undefined if the server does not answer in time, or not as it should. */
export async function fetchState(server: URL): Promise<State | undefined> {
  const request = new AbortController();
  const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(new URL("state", server), {
      cache: "no-store",
      redirect: "error",
      signal: request.signal,
    });
    return stateOf(await boundedText(response));
  } catch {
    return undefined;
  } finally {
    clearTimeout(timeout);
    request.abort();
  }
}

/** Undefined unless it is a message of /state/ws. */
export function countsOf(message: unknown): Counts | undefined {
  if (!(message instanceof ArrayBuffer) || message.byteLength > MAX_COUNTS_BYTES) return undefined;
  try {
    const { players, elsewhere, servers } = fieldsOf(JSON.parse(new TextDecoder().decode(message)));
    if (fieldsOf(players) !== players) return undefined;
    const read = (counts: unknown) =>
      new Map(firstEntries(counts).map(([game, heads]) => [game, headsOf(heads)]));
    return { here: read(players), elsewhere: read(elsewhere), servers: headsOf(servers) };
  } catch {
    return undefined;
  }
}
