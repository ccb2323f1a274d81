// The room that this tab is playing in, so that a refresh goes straight back to it.
import { fieldsOf } from "./fields";
import type { RoomRequest } from "./socket_link";
import { load, store } from "./storage";

const RECORD = `stay.${document.body.dataset.game}`;

/** Nothing once the stay has ended. */
export function keepStay(way: RoomRequest | undefined): void {
  store(RECORD, { way, search: location.search }, "sessionStorage");
}

export function interruptedStay(): RoomRequest | undefined {
  const { way, search } = load(RECORD, "sessionStorage");
  // Another address is another wish, and a link from the front page should show the join screen.
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const refreshed = visit?.type !== "navigate" || new URLSearchParams(location.search).has("name");
  return way && refreshed && search === location.search ? fieldsOf(way) : undefined;
}
