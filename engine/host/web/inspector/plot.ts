// The inspector's look for Chart.js, which the page loads as a script of its own.
import type { Chart as ChartClass, ChartDataset, ChartOptions } from "chart.js";
import { element } from "../page/dom";

declare const Chart: typeof ChartClass;

export type Point = { x: number | string; y: number | null };
type Kind = "line" | "bar" | "scatter";
export type Series = ChartDataset<Kind, Point[]>;

Chart.defaults.color = "#a3b0d4";
Chart.defaults.borderColor = "#2a355e80";
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;

export const titled = (text: string) => ({ title: { display: true, text } });

/** Seconds, with the present at 0. */
export const pastAxis = (seconds: number) => ({
  type: "linear" as const,
  min: -seconds,
  max: 0,
  offset: false,
  grid: { offset: false },
  ticks: {
    includeBounds: false,
    stepSize: seconds > 120 ? 60 : 15,
    maxRotation: 0,
    callback: (x: number | string) =>
      x === 0 ? "now" : seconds > 120 ? `${Number(x) / 60} min` : `${x} s`,
  },
});

export class Plot {
  private readonly chart: ChartClass<Kind, Point[]>;

  constructor(id: string, type: Kind, scales: ChartOptions<Kind>["scales"]) {
    this.chart = new Chart<Kind, Point[]>(element(id, HTMLCanvasElement), {
      type,
      data: { datasets: [] },
      options: {
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: "nearest", intersect: false },
        elements: { point: { radius: type === "scatter" ? 3 : 0 }, line: { borderWidth: 1.5 } },
        plugins: {
          legend: { position: "bottom", labels: { boxWidth: 9, boxHeight: 9, padding: 8 } },
        },
        scales,
      },
    });
  }

  /** Shows all of these places, with one scale for both axes. */
  frame(places: [number, number][]): void {
    const { scales = {} } = this.chart.options;
    const { width, height } = this.chart.chartArea;
    const spans = [0, 1].map((axis) => {
      const values = places.length > 0 ? places.map((place) => place[axis] ?? 0) : [0];
      return { low: Math.min(...values), high: Math.max(...values), pixels: axis ? height : width };
    });
    const unit =
      1.15 * Math.max(...spans.map(({ low, high, pixels }) => Math.max(high - low, 1) / pixels));
    for (const [axis, { low, high, pixels }] of spans.entries()) {
      const [middle, half] = [(low + high) / 2, (unit * pixels) / 2];
      Object.assign(scales[axis ? "y" : "x"] ?? {}, { min: middle - half, max: middle + half });
    }
  }

  /** A series that has been switched off in the legend stays off. */
  show(series: Series[], labels?: string[]): void {
    const { data } = this.chart;
    data.datasets = series.map((each) =>
      Object.assign(data.datasets.find(({ label }) => label === each.label) ?? {}, each),
    );
    data.labels = labels;
    this.chart.update();
  }
}
