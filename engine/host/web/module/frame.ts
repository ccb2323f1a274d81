import type { Appeared, Changed, Entry, Frame, Id, PlayerId, Schema, Vanished } from "./api";
import { indexIn, Reader, type Shape, type Shapes } from "./values";

/** As in `wasm/module.cpp`. */
const [ALL, APPEARED, CHANGED, VANISHED, EVENTS] = [0, 1, 2, 3, 4];
const APPEARANCES = ["spawned", "entered_view", "restored"] as const;
const REMOVALS = ["destroyed", "out_of_view", "mispredicted"] as const;

/** `Id::of` a player, and `sole_id`. */
const keyOf = (player: PlayerId): Id => (3n << 62n) | BigInt(player);
const SOLE_ID = keyOf(1 << 16);

/** Gives that list's words, which last until the module is next called. */
export type ReadList = (list: number, index: number) => Int32Array;

/** It reads a list when it is first asked for, so that a table which is not drawn costs nothing. */
export class LazyFrame<Game extends Schema> implements Frame<Game> {
  private readonly lists = new Map<string, readonly unknown[]>();

  constructor(
    private readonly shapes: Shapes,
    private readonly readList: ReadList,
    readonly me: PlayerId,
    readonly dt: number,
    readonly speed: number,
  ) {}

  all<Row>(table: PropertyKey): readonly Entry<Row>[] {
    return this.rows(ALL, table, (entry: Entry<Row>) => entry);
  }

  find<Row>(table: PropertyKey, key: Id | PlayerId = SOLE_ID): Row | undefined {
    const all = this.all<Row>(table);
    const wanted = typeof key === "bigint" ? key : keyOf(key);
    return (all.find(({ id }) => id === wanted) ?? all.find(({ owner }) => owner === key))?.row;
  }

  appeared<Row>(table: PropertyKey): readonly Appeared<Row>[] {
    return this.rows(APPEARED, table, (entry: Entry<Row>, reason) => ({
      ...entry,
      how: APPEARANCES[reason] ?? "spawned",
    }));
  }

  changed<Row>(table: PropertyKey): readonly Changed<Row>[] {
    return this.rows(CHANGED, table, ({ id, owner, row }: Entry<Row>, _, another) => ({
      id,
      owner,
      was: another(),
      now: row,
    }));
  }

  vanished<Row>(table: PropertyKey): readonly Vanished<Row>[] {
    return this.rows(VANISHED, table, (entry: Entry<Row>, reason) => ({
      ...entry,
      why: REMOVALS[reason] ?? "destroyed",
    }));
  }

  events<Event>(kind: PropertyKey): readonly Event[] {
    return this.list(EVENTS, indexIn(this.shapes.events, kind), (reader, shape) => {
      reader.word();
      return reader.value(shape) as Event;
    });
  }

  private rows<Row, Item>(
    list: number,
    table: PropertyKey,
    make: (entry: Entry<Row>, reason: number, another: () => Row) => Item,
  ): readonly Item[] {
    return this.list(list, indexIn(this.shapes.tables, table), (reader, shape) => {
      const [id, owner, reason] = [reader.id(), reader.word(), reader.word()];
      const row = () => reader.value(shape) as Row;
      return make({ id, owner, row: row() }, reason, row);
    });
  }

  private list<Item>(
    list: number,
    [index, shape]: [number, Shape],
    read: (reader: Reader, shape: Shape) => Item,
  ): readonly Item[] {
    const known = this.lists.get(`${list} ${index}`);
    if (known) return known as Item[];
    const items: Item[] = [];
    for (const reader = new Reader(this.readList(list, index)); !reader.done; )
      items.push(read(reader, shape));
    this.lists.set(`${list} ${index}`, items);
    return items;
  }
}
