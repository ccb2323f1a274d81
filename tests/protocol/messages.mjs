// docs/protocol.md, "Reliable messages", "Input" and "Reports". `tick` is the room's last.
import { div, malformedUnless, times } from "./bits.mjs";
import { byName, readObject, readSeries, readValue } from "./values.mjs";

function readType(reader, types) {
  const type = types[reader.number(0)];
  malformedUnless(type, "the game lacks that type");
  return type;
}

const readFields = (reader, struct) => byName(struct.leaves, readObject(reader, struct));

export function readEvent(reader, game) {
  const [type, struct] = readType(reader, game.events);
  return { type, fields: readFields(reader, struct) };
}

export function readCommand(reader, game, tick) {
  const [type, struct] = readType(reader, game.commands);
  return { type, tick: reader.widen(24, tick + 1), fields: readFields(reader, struct) };
}

export function readInputs(reader, game, tick) {
  const newest = reader.widen(16, div(tick, game.ticksPerInput) + 1);
  const first = newest - reader.number(1, 15);
  const series = readSeries(reader, game.heldInput, newest - first + 1);
  return series.map((values, i) => ({ number: first + i, values }));
}

const readCorrections = (reader) => ({
  own: reader.number(0, 4095),
  others: reader.number(0, 4095),
});

function readReportedRow(reader, game) {
  const table = reader.number(2, game.tables.length - 1);
  malformedUnless(table >= 2, "a report is of one of the engine's tables");
  const id = (reader.bigBits(2) << 62n) + BigInt.asUintN(62, reader.bigNumber(8));
  return { table, id, leaves: game.tables[table].row.leaves };
}

export function readMissReport(reader, game, roomTick) {
  const corrections = readCorrections(reader);
  const tick = reader.widen(16, roomTick);
  const base = tick - 1 - reader.number(2, Math.min(63, tick - 1));
  const { table, id, leaves } = readReportedRow(reader, game);
  const report = { corrections, tick, base, table, id, isOwn: reader.flag() };
  const leaf = reader.number(2, leaves.length + 1) - 2;
  if (leaf >= 0) {
    report.leaf = leaf;
    report.predicted = readValue(reader, leaves[leaf]);
    report.truth = readValue(reader, leaves[leaf]);
  }
  report.tablesRead = reader.bits(game.tables.length);
  if (reader.flag()) report.hashes = { view: reader.bits(32), history: reader.bits(16) };
  const inputCount = div(tick, game.ticksPerInput) - div(base + 1, game.ticksPerInput) + 1;
  report.inputs = readSeries(reader, game.heldInput, inputCount);
  let at = base;
  report.trail = times(reader.number(2, 48), () => {
    at += reader.number(0, tick - at);
    malformedUnless(at > base, "a rule ran before the prediction began");
    return { tick: at, rule: reader.number(0, game.ruleCount - 1), mark: reader.bits(8) };
  });
  return report;
}

export function readStallReport(reader, game, roomTick) {
  const corrections = readCorrections(reader);
  const report = { corrections, stalls: reader.number(0, 4095), ms: reader.number(4, 60_000) };
  if (!reader.flag()) return report;
  const tick = reader.widen(16, roomTick);
  const from = tick - reader.number(2, 4096);
  const { table, id, leaves } = readReportedRow(reader, game);
  const leaf = reader.number(0, leaves.length - 1);
  const [shown, truth] = times(2, () => readValue(reader, leaves[leaf]));
  return { ...report, tick, from, table, id, leaf, shown, truth };
}
