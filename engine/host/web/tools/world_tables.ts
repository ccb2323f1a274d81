import { type Cell, figure, fillSelect, fillTable } from "./table";

export interface WorldTable {
  name: string;
  size: number;
  rows: { id: string; owner: number; fields: Record<string, unknown> }[];
}

export interface RowName {
  table: string;
  /** Its 64 bits, in decimal. */
  id: string;
  owner: number;
}

const LONGEST_VALUE = 120;
/** The engine's own tables, of input and seats, come first. */
const FIRST_GAME_TABLE = 2;

/** The top two bits of an id say what kind it is. Only a server's own ids are short. */
function idText(id: string): string {
  const bits = BigInt(id);
  return bits < 2n ** 32n ? id : `…${bits.toString(16).slice(-6)}`;
}

function textOf(value: unknown): string {
  if (typeof value === "number") return String(Math.round(value * 1000) / 1000);
  if (Array.isArray(value)) return `[${value.map(textOf).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  const isVector = Object.keys(value).join() === "x,y";
  const parts = Object.entries(value).map(([key, x]) => (isVector ? "" : `${key}: `) + textOf(x));
  return `(${parts.join(", ")})`;
}

function cellOf(value: unknown, className: string): Cell {
  const text = textOf(value);
  return {
    text: text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text,
    className,
  };
}

/** Shows one of a world's tables at a time. */
export class WorldTables {
  private tables: WorldTable[] = [];
  private chosen = "";
  private marked: RowName[] = [];

  constructor(
    private readonly select: HTMLSelectElement,
    private readonly table: HTMLTableElement,
  ) {
    select.onchange = () => {
      this.chosen = select.value;
      this.show(this.tables);
    };
  }

  /** Those rows come first in their tables, and the first one's table is shown. */
  mark(rows: RowName[]): void {
    this.marked = rows;
    this.chosen = rows[0]?.table ?? "";
  }

  show(tables: WorldTable[], otherwise = "It has no rows."): void {
    this.tables = tables;
    const shown =
      tables.find(({ name }) => name === this.chosen) ??
      tables.slice(FIRST_GAME_TABLE).find(({ size }) => size > 0) ??
      tables[0];
    this.select.hidden = !shown;
    const choices = tables.map(({ name, size }): [string, string] => [name, `${name} (${size})`]);
    fillSelect(this.select, choices, shown?.name ?? "");

    const isMarked = (id: string) =>
      this.marked.some((row) => row.table === shown?.name && row.id === id);
    const rows = [...(shown?.rows ?? [])].sort(
      (a, b) => Number(isMarked(b.id)) - Number(isMarked(a.id)),
    );
    const lines = rows.map(({ id, owner, fields }) => {
      const className = isMarked(id) ? "marked" : "";
      const values = Object.values(fields).map((value) => cellOf(value, className));
      return [
        { text: idText(id), title: id, className },
        figure(owner ? String(owner) : ""),
        ...values,
      ];
    });
    const left = (shown?.size ?? 0) - lines.length;
    if (left > 0) lines.push([{ text: `and ${left} more`, className: "nothing" }]);
    fillTable(
      this.table,
      ["id", figure("owner"), ...Object.keys(rows[0]?.fields ?? {})],
      lines,
      otherwise,
    );
  }
}
