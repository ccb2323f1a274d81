// Turns the counts of runs into figures, a table and verdicts.
import { CASES, PEERS } from "./cases.mjs";

export const rounded = (value) => Number(value.toPrecision(3));
export const nameOf = (engine) => PEERS[engine]?.name ?? "Tandem";

/** `counts.ticks` is what each room really ran, so an overloaded server gets no discount. */
export function figuresOf(counts, { rooms, clients }) {
  return {
    cpuMsPerTick: counts.cpuMs / counts.ticks,
    ticksPerSecond: (counts.ticks * 1000) / counts.wallMs,
    snapshotsPerClientTick: counts.snapshots / (counts.ticks * rooms * clients),
    visiblePerSnapshot: counts.visibleRows / counts.snapshots,
    bitsPerVisibleEntity: (counts.bytes * 8) / counts.visibleRows,
    memoryMib: counts.memoryMib,
    checked: counts.checked,
    mismatches: counts.mismatches,
  };
}

/** Each figure's own median. The checks of all runs are added up, so that none is lost. */
export function medianOf(runs) {
  const sorted = (key) => runs.map((run) => run[key]).sort((a, b) => a - b);
  const median = (values) => (values[values.length >> 1] + values[(values.length - 1) >> 1]) / 2;
  const sum = (key) => runs.reduce((total, run) => total + run[key], 0);
  return {
    ...Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(sorted(key))])),
    checked: sum("checked"),
    mismatches: sum("mismatches"),
    cpuMsOfRuns: runs.map((run) => run.cpuMsPerTick),
  };
}

/** A Markdown table of `results`: case name to engine to figures. */
export function tableOf(results) {
  const cellsOf = (name, engine, figures) => {
    const { cpuMsOfRuns: all, cpuMsPerTick: cpu } = figures;
    return [
      engine === "tandem" ? `\`${name}\`` : "",
      nameOf(engine),
      rounded(cpu),
      all.length > 1 ? `${rounded(Math.min(...all))} to ${rounded(Math.max(...all))}` : "one run",
      engine === "tandem" ? "" : `${rounded(cpu / results[name].tandem.cpuMsPerTick)}×`,
      rounded(figures.ticksPerSecond),
      Math.round(figures.visiblePerSnapshot),
      rounded(figures.bitsPerVisibleEntity),
      Math.round(figures.memoryMib),
    ];
  };
  const heads = [
    "Case",
    "Engine",
    "CPU ms",
    "Range",
    "Of Tandem's",
    "Ticks/s",
    "Visible",
    "Bits",
    "MiB",
  ];
  const rows = [
    heads,
    ...Object.entries(results).flatMap(([name, engines]) =>
      Object.entries(engines).map(([engine, figures]) =>
        cellsOf(name, engine, figures).map(String),
      ),
    ),
  ];
  const widths = heads.map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  const line = (cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`;
  const rule = widths.map((width) => "-".repeat(width));
  return [heads, rule, ...rows.slice(1)].map(line).join("\n");
}

/** The claims that one case's figures must bear out, each as `{ holds, claim }`. */
export function verdictsOn(name, engines) {
  const { bitsAtMost, mibAtMost, cpuRatioAtLeast } = CASES[name];
  const { tandem, colyseus } = engines;
  const { bitsPerVisibleEntity: bits, snapshotsPerClientTick: sent, memoryMib: mib } = tandem;
  const verdicts = [];
  const judge = (holds, claim) => verdicts.push({ holds, claim: `${name}: ${claim}` });

  const right = ({ checked, mismatches }) => checked > 0 && mismatches === 0;
  judge(Object.values(engines).every(right), "clients decode what the server holds");
  // A server that skips snapshots or rows does less work than its peer was given.
  const share = tandem.visiblePerSnapshot / (colyseus ?? tandem).visiblePerSnapshot;
  judge(
    sent > 0.99 && share > 0.9,
    `Tandem does the whole job (${rounded(sent * 100)}% of snapshots)`,
  );
  if (bitsAtMost) {
    judge(bits <= bitsAtMost, `at most ${bitsAtMost} bits per visible entity (${rounded(bits)})`);
  }
  if (mibAtMost) judge(mib <= mibAtMost, `at most ${mibAtMost} MiB (${rounded(mib)})`);
  if (cpuRatioAtLeast && colyseus) {
    const ratio = colyseus.cpuMsPerTick / tandem.cpuMsPerTick;
    judge(ratio >= cpuRatioAtLeast, `at least ${cpuRatioAtLeast}× less CPU (${rounded(ratio)}×)`);
  }
  return verdicts;
}
