// docs/protocol.md, "Code books", "Rows" and "The checksum". A state is `{values, rates}`.
import { atMost, div, i32, mix, mod, u32, width } from "./bits.mjs";
import { confine, readValue, walk } from "./values.mjs";

export function readCodeBook(reader, section) {
  const codes = section.leaves.map(({ bits }) => ({ changeOrder: Math.min(div(bits, 2), 15) }));
  for (const i of section.tunable) {
    const code = { moving: reader.flag(), hot: reader.flag(), changeOrder: reader.bits(4) };
    if (code.moving) {
      code.residualOrder = reader.bits(4);
      code.rateOrder = reader.bits(4);
    }
    codes[i] = code;
  }
  const drawn = [...codes.keys()].filter((i) => section.leaves[i].step !== 0);
  return {
    section,
    codes,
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

export function readDelta(reader, book, base, age) {
  const { values, rates } = foresee(book, base, age);
  const readSurprise = (i) => {
    const leaf = book.section.leaves[i];
    const { moving, changeOrder, residualOrder } = book.codes[i];
    const change = reader.signed(changeOrder);
    if (!moving) {
      values[i] = confine(leaf, base.values[i] + change);
      return;
    }
    values[i] = confine(leaf, base.values[i] + age * base.rates[i] + div(change * (age + 1), 2));
    if (age > 1) values[i] = confine(leaf, values[i] + reader.signed(residualOrder));
    rates[i] = i32(base.rates[i] + change);
  };
  while (reader.flag()) {
    const choice = atMost(reader.bits(width(book.cold.length)), book.cold.length);
    if (choice === book.cold.length) return readWhole(reader, book);
    readSurprise(book.cold[choice]);
  }
  for (const i of book.hot) readSurprise(i);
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
  const hashOf = ({ id, asOf, values, rates }) =>
    asOf === snapshot
      ? values.reduce(
          (h, value, i) => mix(h, (BigInt(u32(rates[i])) << 32n) + BigInt(u32(value))),
          id,
        )
      : mix(0n, id);
  return Number(
    BigInt.asUintN(
      32,
      rows.reduce((sum, row) => sum + hashOf(row), 0n),
    ),
  );
}
