// Follows both directions of one session, and holds each end to what the other has sent.
import assert from "node:assert/strict";
import { atMost, BitReader, malformedUnless } from "./bits.mjs";
import { BulkRows } from "./bulk.mjs";
import { Kind, readGoodbye, readHello, readWelcome } from "./handshake.mjs";
import { Link } from "./link.mjs";
import {
  readCommand,
  readEvent,
  readInputs,
  readMissReport,
  readStallReport,
} from "./messages.mjs";
import { Unusable } from "./runs.mjs";
import { Snapshots } from "./snapshots.mjs";

export class Session {
  /** How often each kind of thing was met, by name. */
  seen = new Map();
  /** The first row that was met of each table and owner, by "TABLE OWNER". */
  firstRows = new Map();
  datagrams = [];
  goodbyes = [];
  #game;
  #up = new Link();
  #down = new Link();
  #bulk;
  #connections = new Set();
  #welcomedConnections = new Set();
  #inputs = new Set();
  #note = (what) => this.seen.set(what, (this.seen.get(what) ?? 0) + 1);

  constructor(game) {
    this.#game = game;
    this.#bulk = new BulkRows(game);
  }

  /** Throws unless the datagram is well formed, and is read to its end. */
  read(datagram) {
    const { connection, fromClient, bytes } = datagram;
    this.datagrams.push(datagram);
    this.#connections.add(connection);
    atMost(bytes.length, 1200);
    const reader = new BitReader(bytes);
    const kind = reader.bits(2);
    if (kind === Kind.data) {
      if (!this.#welcomedConnections.has(connection)) {
        malformedUnless(!fromClient, "a client sends data before its Welcome");
        return;
      }
      if (!this.#readData(reader, fromClient)) return;
    } else if (kind === Kind.goodbye) {
      this.goodbyes.push({ fromClient, ...readGoodbye(reader) });
    } else {
      malformedUnless(fromClient === (kind === Kind.hello), "a greeting goes the wrong way");
      if (fromClient) this.#readHello(reader);
      else this.#readWelcome(reader, connection);
    }
    reader.expectEnd();
  }

  #readHello(reader) {
    this.hello = readHello(reader);
    assert.equal(this.hello.schema, this.#game.hash, "games.mjs differs from the game's rules");
  }

  #readWelcome(reader, connection) {
    const welcome = readWelcome(reader);
    this.welcome ??= welcome;
    this.#welcomedConnections.add(connection);
    if (this.#welcomedConnections.size > 1) this.#note("second connection");
    this.snapshots ??= new Snapshots(this.#game, welcome, this.#note);
  }

  /** Gives whether its receiver accepts the datagram. */
  #readData(reader, fromClient) {
    const [link, opposite] = fromClient ? [this.#up, this.#down] : [this.#down, this.#up];
    const header = link.readHeader(reader, opposite);
    if (!header) return false;
    this.#checkAcks(header.acks, opposite, fromClient);
    for (const bytes of header.messages) {
      const message = new BitReader(bytes);
      this.#note(fromClient ? this.#readMessageUp(message) : this.#readMessageDown(message));
      message.expectEnd();
    }
    try {
      if (reader.flag()) fromClient ? this.#readInputs(reader) : this.#readPart(reader);
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      this.#note("unusable part");
      return false;
    }
    link.accept(header.sequence);
    return true;
  }

  #checkAcks(acks, link, fromClient) {
    // What was recorded may yet be lost: in the server's simulated network, or with a connection.
    const allArrived = fromClient && this.#connections.size === 1;
    for (const { sequence, accepted } of acks) {
      if (accepted || allArrived) {
        assert.equal(link.accepted.has(sequence), accepted, `the ack of datagram ${sequence}`);
      }
      this.#note(`${accepted ? "ack" : "gap"} from the ${fromClient ? "client" : "room"}`);
    }
  }

  /** Gives the name of its kind. */
  #readMessageUp(reader) {
    const kind = ["command", "forget baselines", "miss report", "stall report"][reader.bits(2)];
    const tick = this.snapshots.latestTick;
    if (kind === "command") readCommand(reader, this.#game, tick);
    if (kind === "miss report") readMissReport(reader, this.#game, tick);
    if (kind === "stall report") readStallReport(reader, this.#game, tick);
    return kind;
  }

  /** Gives the name of its kind. */
  #readMessageDown(reader) {
    const kind = ["event", "put", "patch", "drop"][reader.bits(2)];
    if (kind === "event") readEvent(reader, this.#game);
    else this.#bulk.read(reader, kind);
    return kind;
  }

  #readInputs(reader) {
    for (const { number } of readInputs(reader, this.#game, this.snapshots.latestTick)) {
      this.#note(this.#inputs.has(number) ? "repeated input" : "input");
      this.#inputs.add(number);
    }
  }

  #readPart(reader) {
    const { index, checked, status, rows } = this.snapshots.readPart(reader);
    this.#note(index === 0 ? "snapshot" : "later part");
    if (checked && rows.length > 0) this.#note("checksum");
    if (status) this.#checkStatus(status);
    for (const row of rows) {
      const { table, ownerLeaf } = row.section;
      const key = `${this.#game.tables[table].name} ${row.values[ownerLeaf]}`;
      if (!this.firstRows.has(key)) this.firstRows.set(key, row);
    }
  }

  #checkStatus(status) {
    for (const input of [status.lastInput, status.newestInput]) {
      if (input !== undefined) assert.ok(this.#inputs.has(input), `input ${input} was never sent`);
    }
    if (status.commandsApplied) {
      assert.ok(status.commandsApplied <= this.seen.get("command"), "a command was never sent");
      this.#note("command applied");
    }
  }
}
