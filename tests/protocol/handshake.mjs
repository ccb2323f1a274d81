// docs/protocol.md, "Handshake". Each reader begins after the datagram's kind.
import { malformedUnless } from "./bits.mjs";

export const Kind = { data: 0, hello: 1, welcome: 2, goodbye: 3 };

export function readHello(reader) {
  malformedUnless(reader.bits(30) === 0x1354d1d5, "a Hello lacks the mark");
  malformedUnless(reader.bits(16) === 1, "a Hello is of another version");
  return {
    schema: reader.bigBits(64),
    stamp: reader.bits(32),
    name: reader.text(200),
    login: reader.text(880),
    seat: reader.flag() ? { token: reader.secret(), takeOver: reader.flag() } : null,
    session: reader.flag() ? reader.secret() : null,
    ticket: reader.flag() ? reader.secret() : null,
  };
}

export const readWelcome = (reader) => ({
  player: reader.bits(16),
  tick: reader.number(16, 2 ** 40),
  fraction: reader.bits(8),
  rate: reader.bits(8),
  seed: reader.bigBits(64),
  stamp: reader.bits(32),
  token: reader.secret(),
  session: reader.secret(),
  code: reader.text(32),
  wantsReports: reader.flag(),
});

export const readGoodbye = (reader) => ({ code: reader.bits(6), reason: reader.text(256) });
