// docs/protocol.md, "Code books", "Rows" and "The checksum". A state is `{values, rates}`.
import { atMost, div, i32, mix, mod, u32, width } from "./bits.mjs";
import { NumberCode } from "./number_code.mjs";
import { confine, readValue, walk } from "./values.mjs";

export function readCodeBook(reader, section) {
  const codes = section.leaves.map(({ bits }) => ({ changeOrder: Math.min(div(bits, 2), 15) }));
  for (const i of section.tunable) {
    const code = { moving: reader.flag(), hot: reader.flag(), changeOrder: reader.bits(4) };
    if (code.hot) code.changeCode = NumberCode.read(reader);
    if (code.moving) {
      code.residualOrder = reader.bits(4);
      code.rateOrder = reader.bits(4);
    }
    if (code.moving && code.hot) code.residualCode = NumberCode.read(reader);
    codes[i] = code;
  }
  const drawn = [...codes.keys()].filter((i) => section.leaves[i].step !== 0);
  return {
    section,
    codes,
    lead: codes.find(({ hot }) => hot)?.changeCode ?? new NumberCode([1, 1]),
    hot: drawn.filter((i) => codes[i].hot),
    cold: drawn.filter((i) => !codes[i].hot),
  };
}

export function readWhole(reader, { section, codes }) {
  const values = walk(section.rowLeaves, (leaf) => readValue(reader, leaf));
  const owner = reader.flag() ? 1 + reader.number(2, 65534) : 0;
  const teleports = reader.number(0, 15);
  const rates = codes.map(({ moving, rateOrder }) => (moving ? i32(reader.signed(rateOrder)) : 0));
  return { values: [...values, owner, teleports], rates };
}

export function foresee({ section, codes }, base, age) {
  const rates = base.rates.map((rate, i) => (codes[i].moving ? rate : 0));
  const values = base.values.map((value, i) => confine(section.leaves[i], value + age * rates[i]));
  return { values, rates };
}

export function readDelta(reader, book, base, age, note) {
  const { values, rates } = foresee(book, base, age);
  const readSurprise = (i, byCodes) => {
    const leaf = book.section.leaves[i];
    const { moving, changeOrder, residualOrder, changeCode, residualCode } = book.codes[i];
    const read = (order, code) => (byCodes ? code.readNumber(reader) : reader.signed(order));
    const change = read(changeOrder, changeCode);
    if (!moving) {
      values[i] = confine(leaf, base.values[i] + change);
      return;
    }
    values[i] = confine(leaf, base.values[i] + age * base.rates[i] + div(change * (age + 1), 2));
    if (age > 1) values[i] = confine(leaf, values[i] + read(residualOrder, residualCode));
    rates[i] = i32(base.rates[i] + change);
  };
  const n = book.cold.length;
  let wild = false;
  while (!wild && book.lead.takesMark(reader)) {
    const choice = atMost(reader.bits(width(n + 1)), n + 1);
    if (choice === n) return readWhole(reader, book);
    wild = choice > n;
    if (!wild) readSurprise(book.cold[choice], false);
  }
  if (book.hot.length > 0) note(wild ? "wild row" : "hot leaves");
  else if (!wild) book.lead.readNumber(reader);
  for (const i of book.hot) readSurprise(i, !wild);
  return { values, rates };
}

/** `row` has the owner and the table that the id may share. */
export function readRowId(reader, now, row) {
  const spawnedByServer = () => reader.bigNumber(13);
  const spawnedByRule = () => {
    const tick = mod(now - reader.number(3, 2 ** 34 - 1), 2 ** 34);
    const ordinal = reader.number(0, 127);
    const { owner, table } = reader.flag()
      ? row
      : { owner: reader.bits(16), table: reader.bits(5) };
    return (BigInt(tick) << 28n) + BigInt(owner * 2 ** 12 + table * 2 ** 7 + ordinal);
  };
  const coordinate = () => BigInt(mod(reader.signed(8) + 2 ** 30, 2 ** 31));
  const cell = () => coordinate() + (coordinate() << 31n);
  const key = () => reader.bigNumber(8);
  const space = reader.bits(2);
  const readRest = [spawnedByServer, spawnedByRule, cell, key][space];
  return (BigInt(space) << 62n) + BigInt.asUintN(62, readRest());
}

export function checksum(rows, snapshot) {
  const sumOf = (values, rates) =>
    values.reduce((sum, value, i) => {
      const both = (BigInt(u32(rates[i])) << 32n) + BigInt(u32(value));
      return BigInt.asUintN(64, (sum + both) * 0x9e3779b97f4a7c15n);
    }, 0n);
  const hashOf = ({ id, asOf, values, rates }) =>
    asOf === snapshot ? mix(id, sumOf(values, rates)) : mix(0n, id);
  return Number(
    BigInt.asUintN(
      32,
      rows.reduce((sum, row) => sum + hashOf(row), 0n),
    ),
  );
}
