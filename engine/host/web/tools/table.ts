// Tables that are updated in place, so that a button keeps its focus and a click is never lost.
import { make } from "../page/dom";

export interface RichCell {
  text: string;
  className?: string;
  /** Of a dot before the text. */
  colour?: string;
  title?: string;
  /** Makes it a button. */
  onClick?: () => void;
}
export type Cell = string | RichCell;

/** Gives `parent` exactly that many children, and gives those. */
export function children<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  count: number,
): HTMLElementTagNameMap[Tag][] {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make(tag, ""));
  return [...parent.children] as HTMLElementTagNameMap[Tag][];
}

/** Leaves a selection alone unless the text has changed. It is never read as markup. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

function fillCell(target: HTMLElement, cell: Cell): void {
  const { text, className, colour, title, onClick }: RichCell =
    typeof cell === "string" ? { text: cell } : cell;
  const tag = onClick ? "button" : "bdi";
  if (target.firstElementChild?.localName !== tag) target.replaceChildren(make(tag, ""));
  const content = target.firstElementChild as HTMLElement;
  setText(content, text);
  content.onclick = onClick ?? null;
  content.title = title ?? "";
  content.className = colour ? "dotted" : "";
  content.style.setProperty("--dot", colour ?? null);
  target.className = className ?? "";
}

export const figure = (text: string): Cell => ({ text, className: "figure" });

/** Without rows it shows `otherwise`. */
export function fillTable(
  table: HTMLTableElement,
  headings: Cell[],
  rows: Cell[][],
  otherwise = "",
): void {
  const fill = (part: HTMLElement, tag: "th" | "td", lines: Cell[][]) => {
    for (const [i, row] of children(part, "tr", lines.length).entries()) {
      const cells = lines[i] ?? [];
      for (const [j, target] of children(row, tag, cells.length).entries()) {
        fillCell(target, cells[j] ?? "");
      }
    }
  };
  const empty = rows.length === 0;
  fill(table.createTHead(), "th", empty || headings.length === 0 ? [] : [headings]);
  const lines = empty ? [[{ text: otherwise, className: "nothing" }]] : rows;
  fill(table.tBodies[0] ?? table.createTBody(), "td", lines);
}

/** Each choice is a value and its text. */
export function fillSelect(select: HTMLSelectElement, choices: [string, string][], value: string) {
  for (const [i, option] of children(select, "option", choices.length).entries()) {
    const [optionValue = "", text = ""] = choices[i] ?? [];
    if (option.value !== optionValue || !option.hasAttribute("value")) option.value = optionValue;
    setText(option, text);
  }
  if (select.value !== value) select.value = value;
}
