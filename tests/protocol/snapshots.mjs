// docs/protocol.md, "Snapshots": parts, their status, and the baselines that a client keeps.
import { atMost, div } from "./bits.mjs";
import { checksum } from "./rows.mjs";
import { RunReader, SLOTS, unusableUnless } from "./runs.mjs";

export class Mismatch extends Error {}

export class Snapshots {
  /** The range and rows of each decoded part, by snapshot and then by index. */
  #kept = new Map();
  #note;

  constructor(game, welcome, note) {
    this.game = game;
    this.ticksPerSnapshot = game.tickRate / welcome.rate;
    this.oldest = Math.max(div(welcome.rate * 3, 2), 4);
    this.limit = game.sections.length * SLOTS;
    this.latest = this.after(welcome.tick);
    this.books = game.sections.map(() => []);
    this.#note = note;
  }

  get latestTick() {
    return this.latest * this.ticksPerSnapshot;
  }

  after(tick) {
    return div(tick + this.ticksPerSnapshot - 1, this.ticksPerSnapshot);
  }

  partsOf(snapshot) {
    return this.#kept.get(snapshot)?.flat() ?? [];
  }

  /** Throws Unusable or Mismatch unless the part is decoded. */
  readPart(reader) {
    const snapshot = reader.widen(16, this.latest);
    const index = reader.number(0, 31);
    const checked = reader.flag();
    if (reader.flag()) this.#note("rebuilding");
    unusableUnless(snapshot >= 0 && snapshot > this.latest - this.oldest, "it is too old");
    const status = index === 0 ? this.#readStatus(reader, snapshot) : null;
    const cursor = index === 0 ? 0 : this.#readPlace(reader);
    const parts = this.#kept.get(snapshot) ?? [];
    unusableUnless(!parts[index], "it is a repeat");
    const part = new RunReader(reader, this, snapshot, cursor, this.#note).readRows();
    const { rows } = part;
    if (checked && reader.bits(32) !== checksum(rows, snapshot)) {
      throw new Mismatch(`the checksum of snapshot ${snapshot}, part ${index}, differs`);
    }
    parts[index] = part;
    this.#kept.set(snapshot, parts);
    this.latest = Math.max(this.latest, snapshot);
    for (const old of this.#kept.keys())
      if (old < this.latest - this.oldest) this.#kept.delete(old);
    return { index, checked, status, rows };
  }

  #readPlace(reader) {
    return atMost(reader.number(0) * SLOTS + reader.number(8, SLOTS - 1), this.limit - 1);
  }

  #readStatus(reader, snapshot) {
    const { tickRate, ticksPerInput, commands, tables } = this.game;
    const status = { speed: 256, carry: 0, pace: 64 };
    status.oldestAge = 1 + reader.number(0, this.oldest - 1);
    if (reader.flag()) {
      status.speed = reader.number(8, 4096);
      status.carry = reader.number(0, tickRate * 256);
      status.pace = 64 - reader.number(0, 63);
    }
    const current = div(snapshot * this.ticksPerSnapshot, ticksPerInput);
    if (reader.flag()) status.lastInput = current - reader.number(0, 2 ** 40);
    status.missingInputs = reader.bits(3);
    if (reader.flag()) {
      status.newestInput = current + reader.signed(2);
      status.marginMs = reader.signed(5);
    }
    if (commands.length > 0) status.commandsApplied = reader.bits(8);
    if (tables.some(({ bulk }) => bulk)) status.bulkNeeded = reader.bits(16);
    return status;
  }
}
