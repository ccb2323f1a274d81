// The plots of what a game costs its server: tick time and bandwidth.
import { element } from "../page/dom";
import { figure, fillSelect, fillTable, setText } from "../tools/table";
import { Plot, pastAxis, type Series, titled } from "./plot";
import type { State } from "./server";
import { bytes, groupBy, percent, rounded } from "./words";

const SHOWN_SECONDS = 60;
/** After a longer pause the server has stopped measuring fields. */
const LONGEST_INTERVAL_SECONDS = 2.9;
const COLOURS = ["#5cc8ff", "#ffd166", "#6fe3a5", "#ff8591", "#a58bff", "#ff9f43", "#4fd1c5"];
const GREY = "#55618c";
const OVERHEAD = "headers and framing";

/** Bytes a second, for one player. */
interface Cost {
  table: string;
  field: string;
  rate: number;
}

interface Reading {
  seconds: number;
  tick: State["tick_ms"];
  costs: Cost[];
}

const total = (costs: Cost[]) => costs.reduce((sum, { rate }) => sum + rate, 0);

/** None if a room has closed in between, as the counters then fall. */
function costsBetween(before: State, now: State): Cost[] {
  const seconds = now.seconds - before.seconds;
  const rateOf = (was: number, is: number) => (is - was) / seconds / now.totals.players;
  const costs = now.traffic.fields.map(({ table, field, bytes: count }) => {
    const was = before.traffic.fields.find((each) => each.table === table && each.field === field);
    return { table, field: field || "(whole)", rate: rateOf(was?.bytes ?? 0, count) };
  });
  const all = rateOf(before.traffic.bytes, now.traffic.bytes);
  const sound =
    seconds < LONGEST_INTERVAL_SECONDS &&
    [all, ...costs.map(({ rate }) => rate)].every((rate) => rate >= 0 && Number.isFinite(rate));
  return sound
    ? [...costs, { table: OVERHEAD, field: "", rate: Math.max(all - total(costs), 0) }]
    : [];
}

export class Load {
  private readonly ticks = new Plot("tick-plot", "line", {
    x: pastAxis(SHOWN_SECONDS),
    y: { beginAtZero: true, ...titled("ms") },
  });
  private readonly traffic = new Plot("traffic-plot", "line", {
    x: pastAxis(SHOWN_SECONDS),
    y: { beginAtZero: true, stacked: true, ...titled("bytes a second") },
  });
  private readonly table = element("traffic-table", HTMLSelectElement);
  private readings: Reading[] = [];
  private last?: State;
  /** So that a series keeps its colour as others overtake it. */
  private colours = new Map<string, string>();

  constructor() {
    this.table.onchange = () => {
      this.colours.clear();
      this.show();
    };
  }

  clear(): void {
    this.readings = [];
    this.last = undefined;
    this.colours.clear();
    this.table.value = "";
  }

  add(state: State): void {
    const costs = this.last ? costsBetween(this.last, state) : [];
    this.last = state;
    this.readings = this.readings.filter(({ seconds }) => state.seconds - seconds < SHOWN_SECONDS);
    this.readings.push({ seconds: state.seconds, tick: state.tick_ms, costs });
  }

  show(): void {
    if (!this.last) return;
    setText(
      element("tick-budget", HTMLElement),
      `of ${rounded(1000 / this.last.tick_rate)} ms a tick`,
    );
    this.ticks.show([
      this.series("mean", "#5cc8ff", ({ tick }) => tick?.mean),
      this.series("longest", "#ffd166", ({ tick }) => tick?.longest),
    ]);
    const costs = this.readings.flatMap((reading) => reading.costs);
    const tables = [...new Set(costs.map(({ table }) => table))].filter(
      (name) => name !== OVERHEAD,
    );
    const choices = tables.map((name): [string, string] => [name, `${name}, by field`]);
    const chosen = tables.includes(this.table.value) ? this.table.value : "";
    fillSelect(this.table, [["", "By table"], ...choices], chosen);
    this.showTraffic(costs, chosen);
    this.listFields(costs);
  }

  private series(
    label: string,
    colour: string,
    read: (each: Reading) => number | undefined,
  ): Series {
    const now = this.last?.seconds ?? 0;
    const data = this.readings.map((each) => ({ x: each.seconds - now, y: read(each) ?? null }));
    return { label, data, borderColor: colour, backgroundColor: colour };
  }

  /** Of one table by field, or of all by table. */
  private showTraffic(costs: Cost[], table: string): void {
    const counts = (cost: Cost) => !table || cost.table === table;
    const nameOf = (cost: Cost) => (table ? cost.field : cost.table);
    const ranked = groupBy(costs.filter(counts), nameOf).sort(
      ([, a], [, b]) => total(b) - total(a),
    );
    const named = ranked
      .slice(0, COLOURS.length)
      .map(([name]) => name)
      .sort();
    for (const name of this.colours.keys()) if (!named.includes(name)) this.colours.delete(name);
    const band = (label: string, colour: string, has: (name: string) => boolean): Series => ({
      ...this.series(label, colour, (each) =>
        each.costs.length > 0
          ? total(each.costs.filter((cost) => counts(cost) && has(nameOf(cost))))
          : undefined,
      ),
      fill: "stack",
      backgroundColor: `${colour}b0`,
      borderWidth: 0,
    });
    const bands = named.map((name) => {
      const free = COLOURS.find((colour) => ![...this.colours.values()].includes(colour));
      const colour = this.colours.get(name) ?? free ?? GREY;
      this.colours.set(name, colour);
      return band(name, colour, (each) => each === name);
    });
    if (ranked.length > named.length)
      bands.push(band("others", GREY, (name) => !named.includes(name)));
    this.traffic.show(bands);
  }

  private listFields(costs: Cost[]): void {
    const readings = this.readings.filter((reading) => reading.costs.length > 0).length;
    const rows = groupBy(costs, ({ table, field }) => `${table} ${field}`)
      .map(([name, each]) => ({ name, sum: total(each) }))
      .filter(({ sum }) => sum > 0)
      .sort((a, b) => b.sum - a.sum)
      .map(({ name, sum }) => [
        name,
        figure(`${bytes(sum / readings)}/s`),
        figure(percent(sum / total(costs))),
      ]);
    fillTable(element("fields", HTMLTableElement), [], rows, "Nothing is being sent.");
  }
}
