// Kicking, muting and banning.
import { element, openDialog } from "../page/dom";
import { messageOf } from "../tools/showing";
import { type Cell, fillTable, setText } from "../tools/table";
import { order, type Player, type Sanction } from "./server";

const dialog = element("moderating", HTMLDialogElement);

/** Offers what an operator can do about that player. */
export function moderate(game: string, room: string, { player, name, address }: Player): void {
  const trouble = element("moderating-trouble", HTMLElement);
  setText(element("moderated", HTMLElement), name);
  setText(element("moderated-address", HTMLElement), address);
  setText(trouble, "");
  for (const action of ["kick", "mute", "ban"]) {
    element(action, HTMLButtonElement).onclick = () => {
      const hours = element("hours", HTMLSelectElement).value;
      order(action, { game, room, player: `${player}`, name, hours }).then(
        () => dialog.close(),
        (error) => setText(trouble, messageOf(error)),
      );
    };
  }
  openDialog(dialog);
}

export function listSanctions(sanctions: Sanction[]): void {
  const trouble = element("sanctions-trouble", HTMLElement);
  const lift = (id: string) =>
    order("lift", { id }).then(
      () => setText(trouble, ""),
      (error) => setText(trouble, messageOf(error)),
    );
  const rows = sanctions.map(({ id, kind, name, address, identity, until }): Cell[] => [
    kind === "ban" ? "Banned" : "Muted",
    name,
    { text: address || "from anywhere", title: identity },
    until === 0 ? "for good" : new Date(until * 1000).toLocaleString(),
    { text: "Lift", onClick: () => void lift(id) },
  ]);
  element("sanctions-part", HTMLElement).hidden = rows.length === 0;
  fillTable(element("sanctions", HTMLTableElement), ["", "Name", "Address", "Until", ""], rows);
}
