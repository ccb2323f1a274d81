// The inspector's page: it asks the server for one game's state every second, and shows it.
import { element, onClick } from "../page/dom";
import { messageOf } from "../tools/showing";
import { children, fillSelect, setText } from "../tools/table";
import { type WorldTable, WorldTables } from "../tools/world_tables";
import { Load } from "./load";
import { Misses } from "./misses";
import { listSanctions } from "./moderation";
import { listRecordings, type Source, save, watch } from "./replays";
import { listRooms } from "./rooms";
import {
  askJson,
  findToken,
  isRefusal,
  type Miss,
  type Recordings,
  type State,
  useToken,
} from "./server";
import { counted } from "./words";

const INTERVAL_MS = 1000;

const roomSelect = element("room", HTMLSelectElement);
const worldPart = element("world-part", HTMLDetailsElement);
const recordingsPart = element("recordings-part", HTMLDetailsElement);
const pause = element("pause", HTMLButtonElement);
const world = new WorldTables(
  element("table", HTMLSelectElement),
  element("rows", HTMLTableElement),
);
const load = new Load();
const misses = new Misses((state) => {
  const sourceOf = (miss: Miss): Source => ["replay", { game: state.game, miss: `${miss.number}` }];
  return {
    watch: isPlayable(state) ? (miss) => void watch(state.game, sourceOf(miss), miss) : undefined,
    save: (miss) => void save(sourceOf(miss)),
  };
});

const address = new URLSearchParams(location.hash.slice(1));
let scope = { game: address.get("game") ?? "", room: address.get("room") ?? "" };
let last: State | undefined;
/** An answer to an earlier request is of no use any more. */
let request = 0;
let timer = 0;

const isPlayable = ({ game, games }: State) =>
  games.some((each) => each.name === game && each.playable);

/** The one that is chosen, or else the first. */
const roomIn = (state: State) => state.room ?? state.rooms[0]?.room;

function choose(game: string, room = ""): void {
  scope = { game, room };
  history.replaceState(null, "", `#${new URLSearchParams(room ? scope : { game })}`);
  last = undefined;
  pause.ariaPressed = "false";
  load.clear();
  misses.clear();
  void poll();
}

function showScope(state: State): void {
  setText(element("server", HTMLElement), state.server);
  const tabs = children(element("games", HTMLElement), "button", state.games.length);
  for (const [i, { name, title, players }] of state.games.entries()) {
    const tab = tabs[i];
    if (!tab) continue;
    setText(tab, players > 0 ? `${title} · ${players}` : title);
    Object.assign(tab, { className: "button", ariaPressed: `${name === state.game}` });
    tab.onclick = () => choose(name);
  }
  const rooms = state.rooms.map(({ room, humans }): [string, string] => [
    room,
    `${room}: ${counted(humans, "player")}`,
  ]);
  fillSelect(roomSelect, [["", `All rooms (${state.room_count})`], ...rooms], state.room ?? "");

  const room = roomIn(state);
  const lately: Source = ["replay", { game: state.game, room: room ?? "" }];
  const offer = (id: string, text: string, offered: boolean, act: () => Promise<void>) =>
    setText(
      Object.assign(element(id, HTMLButtonElement), { hidden: !offered, onclick: act }),
      text,
    );
  offer("watch-room", `Watch the recent past of ${room}`, !!room && isPlayable(state), () =>
    watch(state.game, lately),
  );
  offer("save-room", "Save it", !!room, () => save(lately));
  offer("open-file", "Open a file…", isPlayable(state), () => watch(state.game));
}

/** These cost the server more, so they are asked for only while they are open. */
async function showDetails(state: State): Promise<void> {
  const room = roomIn(state);
  if (worldPart.open && room) {
    const { tick, tables } = await askJson<{ tick: number; tables: WorldTable[] }>("world", {
      game: state.game,
      room,
    });
    setText(element("world-of", HTMLElement), `room ${room}, tick ${tick}`);
    world.show(tables);
  } else {
    setText(element("world-of", HTMLElement), "");
    world.show([], "No room is open.");
  }
  if (recordingsPart.open) listRecordings(await askJson<Recordings>("recordings"), state);
}

function showStatus(text: string, good: boolean): void {
  const status = element("status", HTMLElement);
  setText(status, text);
  status.className = good ? "good" : "bad";
}

async function poll(): Promise<void> {
  const own = ++request;
  clearTimeout(timer);
  try {
    const state = await askJson<State>("state", { ...scope, after: `${misses.newest}` });
    if (own !== request) return;
    element("gate", HTMLElement).hidden = true;
    element("inspector", HTMLElement).hidden = false;
    if (scope.room && !state.room) return choose(state.game);
    scope.game = state.game;
    load.add(state);
    misses.add(state);
    const before = last;
    last = state;
    const paused = pause.ariaPressed === "true";
    showStatus(paused ? "Paused" : "Live", true);
    if (!paused) {
      showScope(state);
      load.show();
      misses.show();
      listRooms(state, before, (room) => choose(state.game, room));
      listSanctions(state.sanctions);
      await showDetails(state);
    }
  } catch (error) {
    if (own !== request) return;
    if (isRefusal(error)) {
      element("gate", HTMLElement).hidden = false;
      element("inspector", HTMLElement).hidden = true;
      return;
    }
    showStatus(error instanceof TypeError ? "The server does not answer" : messageOf(error), false);
    // It may be another process by the time that it does, and count from 1 again.
    misses.clear();
    if (!last) scope = { game: "", room: "" };
  }
  if (own === request) timer = setTimeout(poll, INTERVAL_MS);
}

element("gate", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  const field = element("token", HTMLInputElement);
  useToken(field.value.split("token=").at(-1) ?? "");
  field.value = "";
  choose(scope.game, scope.room);
};
roomSelect.onchange = () => choose(scope.game, roomSelect.value);
for (const part of [worldPart, recordingsPart]) {
  part.ontoggle = () => last && showDetails(last).catch(console.warn);
}
onClick("pause", () => {
  pause.ariaPressed = `${pause.ariaPressed !== "true"}`;
});

findToken();
void poll();
