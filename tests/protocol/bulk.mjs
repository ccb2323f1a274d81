// docs/protocol.md, "Bulk rows".
import { malformedUnless, mix, u32 } from "./bits.mjs";
import { readValue } from "./values.mjs";

function checksum(values) {
  let sum = 0;
  let weight = 1;
  for (const value of values) {
    sum = u32(sum + Math.imul(value, weight ^ ((weight >>> 15) << 1)));
    weight = u32(weight + 0x3c6ef372);
  }
  return Number(mix(0n, BigInt(sum)) % 2n ** 16n);
}

/** `earlier` is the row that a patch changes; a put has none. */
function readValues(reader, leaves, earlier) {
  const values = [];
  const guess = (i) => {
    if (earlier) return earlier[i];
    return leaves[i].stride ? values[i - leaves[i].stride] : leaves[i].initial;
  };
  for (;;) {
    const guessed = reader.number(2, leaves.length - values.length);
    for (let n = 0; n < guessed; n++) values.push(guess(values.length));
    if (values.length === leaves.length) break;
    values.push(readValue(reader, leaves[values.length]));
  }
  malformedUnless(reader.bits(16) === checksum(values), "a bulk row's checksum differs");
  return values;
}

export class BulkRows {
  #tables;
  #rows = new Map();

  constructor(game) {
    this.#tables = game.tables;
  }

  /** `action` is "put", "patch" or "drop". */
  read(reader, action) {
    const table = this.#tables[reader.bits(5)];
    malformedUnless(table?.bulk, "the table is not bulk");
    const header = {
      table: table.name,
      tick: reader.number(16),
      id: reader.bigBits(64),
      owner: reader.number(0, 65535),
      lifetime: reader.flag(),
    };
    const key = `${table.name} ${header.id}`;
    const earlier = this.#rows.get(key);
    malformedUnless(!earlier === (action === "put"), `an impossible ${action} of ${key}`);
    if (action === "drop") this.#rows.delete(key);
    else this.#rows.set(key, readValues(reader, table.row.leaves, earlier));
    return header;
  }
}
