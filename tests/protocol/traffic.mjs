// Sorts a server's datagrams into sessions, which can outlast their connections.
import { BitReader } from "./bits.mjs";
import { Kind, readWelcome } from "./handshake.mjs";
import { Session } from "./session.mjs";

export class Traffic {
  #game;
  #bySecret = new Map();
  #byConnection = new Map();
  /** Only the Welcome tells which session a connection's Hellos belong to. */
  #unanswered = new Map();

  constructor(game) {
    this.#game = game;
  }

  get sessions() {
    return [...this.#bySecret.values()];
  }

  /** How often a kind of thing was met, in all sessions. */
  count(kind) {
    return this.sessions.reduce((sum, { seen }) => sum + (seen.get(kind) ?? 0), 0);
  }

  read(datagram) {
    const { connection, bytes } = datagram;
    const reader = new BitReader(bytes);
    if (reader.bits(2) === Kind.welcome) this.#join(connection, readWelcome(reader).session);
    const session = this.#byConnection.get(connection);
    if (session) session.read(datagram);
    else this.#unanswered.set(connection, [...(this.#unanswered.get(connection) ?? []), datagram]);
  }

  #join(connection, secret) {
    const session = this.#bySecret.get(secret) ?? new Session(this.#game);
    this.#bySecret.set(secret, session);
    this.#byConnection.set(connection, session);
    for (const datagram of this.#unanswered.get(connection) ?? []) session.read(datagram);
    this.#unanswered.delete(connection);
  }
}
