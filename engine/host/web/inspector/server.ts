// What the server's /inspect/ routes give.
import { fetchAsAdmin } from "../tools/showing";
import type { RowName } from "../tools/world_tables";

export interface Miss {
  number: number;
  room: string;
  age_s: number;
  sentence: string;
  kind: "own" | "other" | "extrapolation";
  cause: string;
  player: number;
  row: RowName;
  field: string;
  size: number;
  place: [number, number] | null;
  tick: number;
  rule: string;
  other: RowName | null;
}

export interface Player {
  player: number;
  name: string;
  address: string;
  muted: boolean;
  away: boolean;
  on_datagrams: boolean;
  rtt_ms: number;
  loss: number;
  bytes_sent: number;
  corrections: number;
}

export interface Room {
  room: string;
  public: boolean;
  tick: number;
  humans: number;
  bots: number;
  players: Player[];
}

export interface Sanction {
  id: string;
  kind: "ban" | "mute";
  name: string;
  /** Either of these two may be empty. */
  address: string;
  identity: string;
  /** In seconds since 1970; or 0, for good. */
  until: number;
}

/** Of one game: one of its rooms, or all. */
export interface State {
  server: string;
  /** The server's clock. */
  seconds: number;
  games: { name: string; title: string; playable: boolean; players: number }[];
  game: string;
  room: string | null;
  tick_rate: number;
  snapshot_rate: number;
  room_count: number;
  rooms: Room[];
  sanctions: Sanction[];
  totals: Record<
    "players" | "snapshots" | "corrections" | "other_corrections" | "stalls" | "stalled_ms",
    number
  >;
  tick_ms: { mean: number; longest: number } | null;
  traffic: { bytes: number; fields: { table: string; field: string; bytes: number }[] };
  misses: Miss[];
  misses_without_replay: number[];
}

export interface Recordings {
  folder: string;
  files: { name: string; bytes: number }[];
}

const TOKEN_KEY = `tandem.admin.${location.pathname}`;
let token = "";

/** It lasts as this tab does. */
export function useToken(text: string): void {
  token = text.replace(/[^\w-]/g, "");
  try {
    sessionStorage.setItem(TOKEN_KEY, token);
  } catch {
    // Then a refresh asks for it again.
  }
}

/** Takes the token out of the address, where a screenshot would show it. */
export function findToken(): void {
  const url = new URL(location.href);
  const given = url.searchParams.get("token");
  url.searchParams.delete("token");
  history.replaceState(null, "", url);
  try {
    useToken(given ?? sessionStorage.getItem(TOKEN_KEY) ?? "");
  } catch {
    // Storage is turned off, and there is no token yet.
  }
}

export function ask(route: string, query: Record<string, string> = {}): Promise<Response> {
  return fetchAsAdmin(`${route}?${new URLSearchParams(query)}`, token);
}

export function order(route: string, query: Record<string, string>): Promise<Response> {
  return fetchAsAdmin(`${route}?${new URLSearchParams(query)}`, token, "POST");
}

export async function askJson<T>(route: string, query?: Record<string, string>): Promise<T> {
  return (await (await ask(route, query)).json()) as T;
}

export const isRefusal = (error: unknown) => (error as { status?: number }).status === 401;
