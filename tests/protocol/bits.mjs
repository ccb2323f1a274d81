// docs/protocol.md, "Bits and numbers". Only values that need over 53 bits are BigInts.

export class Malformed extends Error {}

export function malformedUnless(condition, why) {
  if (!condition) throw new Malformed(why);
}

export function atMost(value, max) {
  if (value > max) throw new Malformed(`${value} is above ${max}`);
  return value;
}

export const div = (a, b) => Math.trunc(a / b) + 0; // Adding 0 turns -0 into 0.
export const mod = (a, b) => ((a % b) + b) % b;
export const clamp = (x, min, max) => Math.min(Math.max(x, min), max);
export const width = (x) => (x === 0 ? 0 : x.toString(2).length);
export const unzigzag = (u) => (u % 2 === 0 ? u / 2 : -(u + 1) / 2);
export const u32 = (x) => x >>> 0;
export const i32 = (x) => x | 0;
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

const u64 = (x) => BigInt.asUintN(64, x);

export function mix(h, v) {
  let z = u64((h ^ v) + 0x9e3779b97f4a7c15n + (h << 6n));
  z = u64((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = u64((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

export class BitReader {
  #bytes;
  #position = 0;

  constructor(bytes) {
    this.#bytes = bytes;
  }

  flag() {
    const at = this.#position++;
    malformedUnless(at < this.#bytes.length * 8, "read past the end");
    return ((this.#bytes[at >> 3] >> (at & 7)) & 1) === 1;
  }

  bits(count) {
    let value = 0;
    for (let i = 0, weight = 1; i < count; i++, weight *= 2) if (this.flag()) value += weight;
    return value;
  }

  /** Without reading them. Those past the end count as 0. */
  peek(count) {
    const start = this.#position;
    const value = this.bits(Math.min(count, this.#bytes.length * 8 - start));
    this.#position = start;
    return value;
  }

  bigBits(count) {
    const low = BigInt(this.bits(Math.min(count, 32)));
    return low + (BigInt(this.bits(Math.max(count - 32, 0))) << 32n);
  }

  bigNumber(order) {
    let zeros = 0;
    while (!this.flag()) atMost(++zeros + order, 63);
    const high = (1n << BigInt(zeros)) - 1n + this.bigBits(zeros);
    return (high << BigInt(order)) + this.bigBits(order);
  }

  number(order, max = Number.MAX_SAFE_INTEGER) {
    return Number(atMost(this.bigNumber(order), max));
  }

  signed(order) {
    return unzigzag(this.number(order, 2 ** 41));
  }

  widen(count, near) {
    const ahead = mod(this.bits(count) - near, 2 ** count);
    return near + (ahead < 2 ** (count - 1) ? ahead : ahead - 2 ** count);
  }

  bytes(count) {
    return Buffer.from(times(count, () => this.bits(8)));
  }

  secret() {
    return this.bytes(16).toString("hex");
  }

  text(maxBytes) {
    return this.bytes(this.number(3, maxBytes)).toString();
  }

  expectEnd() {
    const left = this.#bytes.length * 8 - this.#position;
    malformedUnless(left < 8 && this.bits(left) === 0, `${left} bits are left over`);
  }
}
