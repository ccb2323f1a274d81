// docs/protocol.md, "Data": sequence numbers, acks and fragments, for one direction.
import { malformedUnless, times } from "./bits.mjs";

export class Link {
  accepted = new Set();
  #newest = 0;
  #nextSequence = 0;
  #firstLacking = 0;
  #waiting = new Map();
  #unfinished = [];

  /** Reads up to the payload's flag. Gives null if the datagram is to be dropped. */
  readHeader(reader, opposite) {
    const sequence = reader.widen(16, this.#newest);
    if (this.accepted.has(sequence) || sequence < this.#newest - 32) return null;
    this.#nextSequence = Math.max(this.#nextSequence, sequence + 1);
    const acks = reader.flag() ? opposite.#readAcks(reader) : [];
    if (reader.flag()) this.#readFragments(reader);
    return { sequence, acks, messages: this.#takeMessages() };
  }

  accept(sequence) {
    this.accepted.add(sequence);
    this.#newest = Math.max(this.#newest, sequence);
  }

  /** What the other end says of this direction's latest datagrams. */
  #readAcks(reader) {
    const newest = reader.widen(16, this.#nextSequence);
    malformedUnless(newest >= 0 && newest < this.#nextSequence, "an ack of nothing sent");
    const hasGaps = reader.flag();
    const earlier = times(32, (i) => ({
      sequence: newest - 1 - i,
      accepted: !hasGaps || reader.flag(),
    }));
    reader.number(4, 2000); // the delay
    return [{ sequence: newest, accepted: true }, ...earlier.filter((ack) => ack.sequence >= 0)];
  }

  #readFragments(reader) {
    let number = reader.widen(16, this.#firstLacking);
    do {
      malformedUnless(number < this.#firstLacking + 256, "a fragment is too far ahead");
      const fragment = { last: reader.flag(), bytes: reader.bytes(reader.number(4, 1024)) };
      if (number >= this.#firstLacking) this.#waiting.set(number, fragment);
      number++;
    } while (reader.flag());
  }

  #takeMessages() {
    const messages = [];
    while (this.#waiting.has(this.#firstLacking)) {
      const { last, bytes } = this.#waiting.get(this.#firstLacking);
      this.#waiting.delete(this.#firstLacking++);
      this.#unfinished.push(bytes);
      if (last) messages.push(Buffer.concat(this.#unfinished.splice(0)));
    }
    return messages;
  }
}
