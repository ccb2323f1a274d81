// Turns the counts of a run into figures, a table and verdicts.
import { TARGETS } from "./cases.mjs";

const rounded = (value) => Number(value.toPrecision(3));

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

/** A Markdown table of `results`: case name to `{ tandem, peer, cpuRatio }`. */
export function tableOf(results, peerName) {
  const row = (name, engine, figures, ratio) =>
    [
      name,
      engine,
      rounded(figures.cpuMsPerTick),
      ratio,
      rounded(figures.ticksPerSecond),
      Math.round(figures.visiblePerSnapshot),
      rounded(figures.bitsPerVisibleEntity),
      Math.round(figures.memoryMib),
      `${figures.mismatches} of ${figures.checked}`,
    ].map(String);
  const rows = [
    ["Case", "Engine", "CPU ms", "Less CPU", "Ticks/s", "Visible", "Bits", "MiB", "Mismatches"],
    ...Object.entries(results).flatMap(([name, { tandem, peer, cpuRatio }]) => [
      row(name, "Tandem", tandem, `${rounded(cpuRatio)}×`),
      row("", peerName, peer, ""),
    ]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  rows.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  const line = (cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`;
  return rows.map(line).join("\n");
}

/** The claims that one case's result must bear out, each as `{ holds, claim }`. */
export function verdictsOn(name, { tandem, peer, cpuRatio }, againstPlainColyseus) {
  const { bitsAtMost, cpuRatioAtLeast } = TARGETS[name] ?? {};
  const { bitsPerVisibleEntity: bits, snapshotsPerClientTick: sent } = tandem;
  const verdicts = [];
  const judge = (holds, claim) => verdicts.push({ holds, claim: `${name}: ${claim}` });

  const right = ({ checked, mismatches }) => checked > 0 && mismatches === 0;
  judge(right(tandem) && right(peer), "clients decode what the server holds");
  // A server that skips snapshots or rows does less work than its peer was given.
  const share = tandem.visiblePerSnapshot / peer.visiblePerSnapshot;
  judge(
    sent > 0.99 && share > 0.9,
    `Tandem does the whole job (${rounded(sent * 100)}% of snapshots)`,
  );
  if (bitsAtMost) {
    judge(bits <= bitsAtMost, `at most ${bitsAtMost} bits per visible entity (${rounded(bits)})`);
  }
  if (cpuRatioAtLeast && againstPlainColyseus) {
    judge(
      cpuRatio >= cpuRatioAtLeast,
      `at least ${cpuRatioAtLeast}× less CPU (${rounded(cpuRatio)}×)`,
    );
  }
  return verdicts;
}
