// docs/protocol.md, "Runs": the rows of one part of a snapshot.
import { atMost, clamp, div, malformedUnless } from "./bits.mjs";
import { foresee, readCodeBook, readDelta, readRowId, readWhole } from "./rows.mjs";

export const SLOTS = 2 ** 24;

export class Unusable extends Error {}

export function unusableUnless(condition, why) {
  if (!condition) throw new Unusable(why);
}

const RUNS = { 0: "skip", 111: "stop", 110: "rest", 10: "tokens" };
const TOKENS = {
  "00": "coded",
  10: "end",
  "010": "foreseen",
  "011": "entered",
  110: "left",
  11100: "held",
  11101: "sparse",
  11110: "destroyed",
  11111: "fleeting",
};

export class RunReader {
  #reader;
  #history;
  #snapshot;
  #now;
  #cursor;
  #note;
  #rows = [];
  #bookOfSection = new Map();
  // Of the current run.
  #section;
  #age;
  #book;
  #base;

  /** `history` is the session's Snapshots. `note` is told the name of everything that is met. */
  constructor(reader, history, snapshot, cursor, note) {
    this.#reader = reader;
    this.#history = history;
    this.#snapshot = snapshot;
    this.#now = snapshot * history.ticksPerSnapshot;
    this.#cursor = cursor;
    this.#note = note;
  }

  readRows() {
    const begin = this.#cursor;
    while (this.#cursor < this.#history.limit) {
      this.#section = div(this.#cursor, SLOTS);
      const run = this.#readCode(RUNS);
      if (run === "stop") break;
      if (run === "tokens") this.#readTokenRun();
      else {
        if (run === "rest") this.#emitAtRest();
        this.#cursor = this.#sectionEnd;
      }
    }
    return { begin, end: this.#cursor, rows: this.#rows };
  }

  get #sectionEnd() {
    return (this.#section + 1) * SLOTS;
  }

  #readCode(names) {
    let code = "";
    while (!(code in names)) code += this.#reader.bits(1);
    this.#note(names[code]);
    return names[code];
  }

  #emitAtRest() {
    malformedUnless(this.#age, "a section is at rest with no baseline");
    const reached = this.#seek();
    unusableUnless(this.#base.length > 0 && reached === this.#sectionEnd, "no rows are at rest");
    for (const row of this.#base) this.#emit(row, { rates: row.rates.map(() => 0) });
  }

  #readTokenRun() {
    if (this.#age === undefined || this.#reader.flag()) {
      this.#age = this.#reader.number(1, this.#history.oldest);
      if (this.#age > 1) this.#note("older baseline");
    }
    if (!this.#bookOfSection.has(this.#section)) {
      this.#bookOfSection.set(this.#section, this.#readBookChoice());
    }
    this.#book = this.#bookOfSection.get(this.#section);
    unusableUnless(this.#book, "a code book is missing");
    this.#seek();
    let token;
    do {
      token = this.#readCode(TOKENS);
      this.#tokenReaders[token]();
    } while (token !== "end");
  }

  #readBookChoice() {
    const books = this.#history.books[this.#section];
    const which = this.#reader.bits(1);
    if (this.#reader.flag()) {
      if (books[1 - which]) this.#note("second code book");
      this.#note("code book");
      books[which] = readCodeBook(this.#reader, this.#history.game.sections[this.#section]);
    }
    return books[which];
  }

  #tokenReaders = {
    coded: () => this.#repeat(() => this.#emitCoded()),
    foreseen: () => this.#repeat(() => this.#emitForeseen()),
    entered: () => this.#emit(this.#readNewRow()),
    left: () => this.#next(),
    held: () => this.#repeat(() => this.#rows.push(this.#next())),
    sparse: () => {
      const order = this.#reader.bits(3);
      this.#repeat(() => {
        for (let n = this.#reader.number(order, 2 ** 24); n > 0; n--) this.#emitForeseen();
        this.#emitCoded();
      });
    },
    destroyed: () => {
      const row = this.#next();
      const age = clamp(this.#history.after(this.#readDeath()) - row.asOf, 1, 2 ** 20);
      readDelta(this.#reader, this.#book, row, age, this.#note);
    },
    fleeting: () => {
      this.#readDeath();
      this.#readNewRow();
    },
    end: () => {
      if (this.#reader.flag()) this.#cursor = this.#sectionEnd;
      else this.#cursor = atMost(this.#cursor + this.#reader.number(3), this.#sectionEnd - 1);
    },
  };

  /** Gives the place up to which the baseline's parts cover the section. */
  #seek() {
    const parts = this.#age === 0 ? [] : this.#history.partsOf(this.#snapshot - this.#age);
    let reached = this.#cursor;
    for (const { begin, end } of parts) if (begin <= reached) reached = Math.max(reached, end);
    reached = Math.min(reached, this.#sectionEnd);
    this.#base = parts
      .flatMap(({ rows }) => rows)
      .filter(({ place }) => place >= this.#cursor && place < reached);
    return reached;
  }

  #next() {
    const row = this.#base.shift();
    unusableUnless(row && row.place >= this.#cursor, "the baseline lacks a row");
    this.#cursor = row.place + 1;
    return row;
  }

  #repeat(action) {
    for (let n = this.#reader.number(2, 2 ** 24) + 1; n > 0; n--) action();
  }

  #emit(row, changes) {
    this.#rows.push({ ...row, ...changes, asOf: this.#snapshot });
  }

  #ageOf(row) {
    return Math.min(this.#snapshot - row.asOf, 2 ** 20);
  }

  #emitCoded() {
    const row = this.#next();
    this.#emit(row, readDelta(this.#reader, this.#book, row, this.#ageOf(row), this.#note));
  }

  #emitForeseen() {
    const row = this.#next();
    this.#emit(row, foresee(this.#book, row, this.#ageOf(row)));
  }

  #readDeath() {
    const { oldest, ticksPerSnapshot } = this.#history;
    return this.#now - this.#reader.number(2, Math.min(oldest * ticksPerSnapshot, this.#now));
  }

  #readNewRow() {
    const { section } = this.#book;
    const slot = atMost((this.#cursor % SLOTS) + this.#reader.number(3), SLOTS - 2);
    const place = this.#section * SLOTS + slot;
    this.#cursor = place + 1;
    this.#note(this.#reader.flag() ? "spawned" : "came into view");
    const state = readWhole(this.#reader, this.#book);
    const owner = state.values[section.ownerLeaf];
    const id = readRowId(this.#reader, this.#now, { owner, table: section.table });
    return { section, place, id, ...state };
  }
}
