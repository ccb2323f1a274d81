// docs/protocol.md, "Code books": the number codes.
import { malformedUnless, times, unzigzag } from "./bits.mjs";

const MARK = 0;
const LONGEST = 7;

export class NumberCode {
  #symbols = [];

  static read(reader) {
    return new NumberCode(times(reader.number(2, 20), () => reader.bits(3)));
  }

  constructor(lengths) {
    const patterns = times(2 ** LONGEST, (p) => p);
    for (let length = 1; length <= LONGEST; length++) {
      for (const symbol of [...lengths.keys()].filter((y) => lengths[y] === length)) {
        const pattern = patterns.find((p) => !this.#beginning(p));
        if (pattern !== undefined) this.#symbols.push({ symbol, length, pattern });
      }
    }
    if (this.#symbols.length === 0) this.#symbols.push({ symbol: 1, length: 0, pattern: 0 });
  }

  #beginning(bits) {
    return this.#symbols.find(({ length, pattern }) => bits % 2 ** length === pattern);
  }

  takesMark(reader) {
    const next = this.#beginning(reader.peek(LONGEST));
    if (next?.symbol === MARK) reader.bits(next.length);
    return next?.symbol === MARK;
  }

  readNumber(reader) {
    const next = this.#beginning(reader.peek(LONGEST));
    malformedUnless(next && next.symbol !== MARK, "no number begins with those bits");
    reader.bits(next.length);
    const y = next.symbol;
    return unzigzag(y < 5 ? y - 1 : 3 + 2 ** (y - 5) + reader.bits(y - 5));
  }
}
