// What the inspector hands to a game's replay page, which so needs no token of its own.
import type { RowName } from "./world_tables";

/** The moment to look at. */
export interface Focus {
  sentence: string;
  player: number;
  tick: number;
  row?: RowName;
  other?: RowName | null;
}

export interface Showing {
  file: ArrayBuffer;
  /** Otherwise that of the recording's own note, if it has one. */
  focus?: Focus;
}

/** From the replay page to the page around it. */
export type Signal = "ready" | "close";

/** The server's own words, if it refuses. */
export async function fetchAsAdmin(url: string, token: string, method = "GET"): Promise<Response> {
  const response = await fetch(url, { method, headers: { Authorization: `Bearer ${token}` } });
  if (!response.ok) {
    throw Object.assign(new Error((await response.text()).trim()), { status: response.status });
  }
  return response;
}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
