import { element } from "../page/dom";
import { type Cell, figure, fillTable } from "../tools/table";
import { moderate } from "./moderation";
import type { Player, Room, State } from "./server";
import { bytes, counted, rounded } from "./words";

function linkOf({ away, on_datagrams }: Player): string {
  if (away) return "away";
  return on_datagrams ? "datagrams" : "WebSocket";
}

/** Lists rooms and their players. `before` is the last state, for their rates. */
export function listRooms(state: State, before: State | undefined, choose: (room: string) => void) {
  const cellsOf = (room: Room, player: Player): Cell[] => {
    const players = before?.rooms.find((each) => each.room === room.room)?.players;
    const was = players?.find((each) => each.player === player.player);
    const rate =
      was && before && (player.bytes_sent - was.bytes_sent) / (state.seconds - before.seconds);
    return [
      `${player.player}`,
      player.name,
      linkOf(player),
      figure(`${Math.round(player.rtt_ms)} ms`),
      figure(`${rounded(Math.round(player.loss * 1000) / 10)}%`),
      figure(rate !== undefined && rate >= 0 ? `${bytes(rate)}/s` : ""),
      figure(`${player.corrections}`),
      {
        text: player.muted ? "Muted…" : "Moderate…",
        onClick: () => moderate(state.game, room.room, player),
      },
    ];
  };
  const rooms = state.rooms.filter(({ room }) => !state.room || room === state.room);
  const rows = rooms.flatMap((room): Cell[][] => {
    const title = `${room.public ? "Public" : "Private"}, with ${counted(room.bots, "bot")}, at tick ${room.tick}`;
    const name = { text: room.room, title, onClick: () => choose(room.room) };
    if (room.players.length === 0)
      return [[name, "", { text: "empty", className: "faint" }, "", "", "", "", "", ""]];
    return room.players.map((player, i) => [i === 0 ? name : "", ...cellsOf(room, player)]);
  });
  const figures = ["Round trip", "Loss", "Down", "Corrections"].map(figure);
  fillTable(
    element("players", HTMLTableElement),
    ["Room", "Player", "Name", "Link", ...figures, ""],
    rows,
    "No room is open.",
  );
}
