// What the server has explained: in figures, in plots, and one by one.
import { element } from "../page/dom";
import { type Cell, figure, fillTable, setText } from "../tools/table";
import { Plot, type Point, pastAxis, type Series, titled } from "./plot";
import type { Miss, State } from "./server";
import { ago, CAUSES, colourOf, groupBy, median, percent, rounded } from "./words";

/** As many as the server keeps. */
const MOST_KEPT = 1000;
const MOST_LISTED = 100;
const SHOWN_SECONDS = 300;
const BAR_SECONDS = 10;

const KINDS = { own: "", other: ", another's", extrapolation: ", extrapolated" };

type Timed = Miss & { seconds: number };

export interface MissActions {
  watch?(miss: Miss): void;
  save(miss: Miss): void;
}

/** An axis counts as its vector, and an element as its list. */
const fieldOf = ({ row, field }: Miss) =>
  `${row.table} ${field.replace(/\.[xy]$/, "").replace(/\[\d+\]/g, "[]")}`;
const patternOf = (miss: Miss) =>
  [miss.cause, fieldOf(miss) + KINDS[miss.kind], miss.rule, miss.other?.table].join("\n");
const causeCell = (cause: string): Cell => ({
  text: cause,
  colour: colourOf(cause),
  title: CAUSES[cause]?.advice,
});

function byCause(misses: Timed[], pointsOf: (those: Timed[]) => Point[]): Series[] {
  return Object.entries(CAUSES).flatMap(([label, { colour }]) => {
    const those = misses.filter(({ cause }) => cause === label);
    return those.length > 0 ? [{ label, data: pointsOf(those), backgroundColor: colour }] : [];
  });
}

const countBy = (
  misses: Timed[],
  places: (number | string)[],
  placeOf: (miss: Timed) => number | string,
) => places.map((x) => ({ x, y: misses.filter((miss) => placeOf(miss) === x).length }));

function headline(id: string, value: string, detail: string): void {
  setText(element(id, HTMLElement), value);
  setText(element(`${id}-detail`, HTMLElement), detail);
}

export class Misses {
  private readonly counts = { stacked: true, beginAtZero: true, ticks: { precision: 0 } };
  private readonly causes = new Plot("cause-plot", "bar", {
    x: { ...pastAxis(SHOWN_SECONDS), max: BAR_SECONDS, stacked: true },
    y: { ...this.counts, ...titled(`explained in ${BAR_SECONDS} s`) },
  });
  private readonly sizes = new Plot("size-plot", "bar", {
    x: { stacked: true, grid: { display: false }, ...titled("in the field's own unit") },
    y: this.counts,
  });
  // As on a game's canvas, y runs down.
  private readonly map = new Plot("map-plot", "scatter", {
    x: { ticks: { includeBounds: false } },
    y: { ticks: { includeBounds: false }, reverse: true },
  });
  private readonly kind = element("kind", HTMLSelectElement);
  private all: Timed[] = [];
  private pattern = "";
  private state?: State;

  constructor(private readonly actionsFor: (state: State) => MissActions) {
    this.kind.onchange = () => {
      this.pattern = "";
      this.show();
    };
  }

  get newest(): number {
    return this.all.at(-1)?.number ?? 0;
  }

  clear(): void {
    this.all = [];
    this.pattern = "";
  }

  add(state: State): void {
    this.state = state;
    const fresh = state.misses.map((miss) => ({ ...miss, seconds: state.seconds - miss.age_s }));
    this.all = [...this.all, ...fresh].slice(-MOST_KEPT);
  }

  show(): void {
    const { state } = this;
    if (!state) return;
    const ofKind = this.all.filter(({ kind }) => !this.kind.value || kind === this.kind.value);
    if (!ofKind.some((miss) => patternOf(miss) === this.pattern)) this.pattern = "";
    const chosen = ofKind.filter((miss) => !this.pattern || patternOf(miss) === this.pattern);
    this.showHeadlines(state);
    this.showPlots(state, chosen);
    this.listPatterns(ofKind);
    this.listMisses(state, chosen);
  }

  private showHeadlines({ totals, snapshot_rate }: State): void {
    const minutes = totals.snapshots / snapshot_rate / 60;
    const rate = (count: number) => (minutes > 0 ? rounded(count / minutes) : "–");
    headline(
      "corrections",
      rate(totals.corrections),
      `${totals.corrections} in all, and ${totals.other_corrections} of others' rows`,
    );
    const length =
      totals.stalls > 0 ? `${Math.round(totals.stalled_ms / totals.stalls)} ms on average` : "";
    headline("stalls", rate(totals.stalls), length || "No display has run out of snapshots");

    const own = this.all.filter(({ kind }) => kind === "own");
    const [cause, withCause = []] = groupBy(own, (miss) => miss.cause)[0] ?? [];
    headline(
      "top-cause",
      cause ?? "–",
      cause ? `${percent(withCause.length / own.length)} of them. ${CAUSES[cause]?.advice}` : "",
    );
    const [field, inField = []] =
      groupBy(
        own.filter((miss) => !miss.field.startsWith("(")),
        fieldOf,
      )[0] ?? [];
    const sizes = inField.map(({ size }) => size);
    headline(
      "usual-size",
      field ? rounded(median(sizes)) : "–",
      field ? `in ${field}; at most ${rounded(Math.max(...sizes))}` : "",
    );
  }

  private showPlots({ seconds: now }: State, misses: Timed[]): void {
    // Bars keep their misses as they slide to the left.
    const barOf = (seconds: number) =>
      (Math.floor(seconds / BAR_SECONDS) + 0.5) * BAR_SECONDS - now;
    const bars = Array.from({ length: SHOWN_SECONDS / BAR_SECONDS }, (_, i) =>
      barOf(now - i * BAR_SECONDS),
    );
    const recent = misses.filter(({ seconds }) => now - seconds < SHOWN_SECONDS);
    this.causes.show(
      byCause(recent, (those) => countBy(those, bars, ({ seconds }) => barOf(seconds))),
    );

    const powerOf = ({ size }: Miss) => Math.ceil(Math.log2(Math.max(size, 1 / 256)));
    const labelOf = (power: number) => `≤ ${power < 0 ? `1/${2 ** -power}` : 2 ** power}`;
    const least = Math.min(-1, ...misses.map(powerOf));
    const most = Math.max(3, ...misses.map(powerOf));
    const labels = Array.from({ length: most - least + 1 }, (_, i) => labelOf(least + i));
    this.sizes.show(
      byCause(misses, (those) => countBy(those, labels, (miss) => labelOf(powerOf(miss)))),
      labels,
    );

    this.map.frame(misses.flatMap(({ place }) => (place ? [place] : [])));
    this.map.show(
      byCause(misses, (those) =>
        those.flatMap(({ place }) => (place ? [{ x: place[0], y: place[1] }] : [])),
      ),
    );
  }

  private listPatterns(misses: Timed[]): void {
    const rows = groupBy(misses, patternOf).map(([pattern, those]): Cell[] => {
      const [cause = "", field = "", rule = "", other = ""] = pattern.split("\n");
      const isChosen = pattern === this.pattern;
      const onClick = () => {
        this.pattern = isChosen ? "" : pattern;
        this.show();
      };
      const size = rounded(median(those.map((miss) => miss.size)));
      const share = percent(those.length / misses.length);
      return [
        causeCell(cause),
        { text: field, className: isChosen ? "marked" : "" },
        rule,
        other,
        figure(size),
        figure(share),
        { text: isChosen ? "Show all" : "Only these", onClick },
      ];
    });
    const headings = [
      "Cause",
      "Field",
      "Rule",
      "Other row",
      figure("Usual size"),
      figure("Share"),
      "",
    ];
    fillTable(
      element("patterns", HTMLTableElement),
      headings,
      rows,
      "No miss has been explained yet.",
    );
  }

  private listMisses(state: State, misses: Timed[]): void {
    const table = element("misses", HTMLTableElement);
    // A list that moved under the pointer would have it press another miss's button.
    if (
      matchMedia("(hover: hover)").matches &&
      table.matches(":hover") &&
      table.querySelector("button")
    )
      return;
    const { watch, save } = this.actionsFor(state);
    const lost = new Set(state.misses_without_replay);
    const rows = misses
      .slice(-MOST_LISTED)
      .reverse()
      .map((miss): Cell[] => {
        const room = state.rooms.find((each) => each.room === miss.room);
        const name = room?.players.find(({ player }) => player === miss.player)?.name;
        const gone: Cell = {
          text: "no replay",
          className: "faint",
          title: "Its room has forgotten that time.",
        };
        const buttons = [
          watch ? { text: "Watch", onClick: () => watch(miss) } : "",
          { text: "Save", onClick: () => save(miss) },
        ];
        return [
          causeCell(miss.cause),
          {
            text: miss.sentence,
            className: "sentence",
            title: [name, `room ${miss.room}`].filter(Boolean).join(", "),
          },
          { text: ago(state.seconds - miss.seconds), className: "faint figure" },
          ...(lost.has(miss.number) ? [gone, ""] : buttons),
        ];
      });
    fillTable(
      table,
      [],
      rows,
      "None yet. To cause some, press F3 in the game and add delay, jitter and loss.",
    );
  }
}
