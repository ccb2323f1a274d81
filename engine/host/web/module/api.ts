// The types of a game's ES module. See docs/javascript.md.

/** Names a row, alike on every machine. */
export type Id = bigint;
/** A player in a room. 0 is nobody. */
export type PlayerId = number;

/** What a game's field lists say. */
export interface Schema {
  tables: object;
  input: object;
  commands: object;
  events: object;
}

export interface Entry<Row> {
  readonly id: Id;
  readonly owner: PlayerId;
  readonly row: Row;
}

export interface Appeared<Row> extends Entry<Row> {
  readonly how: "spawned" | "entered_view" | "restored";
}

export interface Changed<Row> {
  readonly id: Id;
  readonly owner: PlayerId;
  readonly was: Row;
  readonly now: Row;
}

export interface Vanished<Row> extends Entry<Row> {
  readonly why: "destroyed" | "out_of_view" | "mispredicted";
}

/**
 * Predicted and interpolated rows, and what happened since the frame before. Ask it for lists before
 * you take the next frame; those that you have are yours to keep.
 */
export interface Frame<Game extends Schema> {
  readonly me: PlayerId;
  /** Real seconds since the frame before. */
  readonly dt: number;
  readonly speed: number;

  /** In id order. */
  all<Table extends keyof Game["tables"]>(table: Table): readonly Entry<Game["tables"][Table]>[];
  /** By id; or a player's, which is the one keyed by them or else their first; or the only one. */
  find<Table extends keyof Game["tables"]>(
    table: Table,
    key?: Id | PlayerId,
  ): Game["tables"][Table] | undefined;
  appeared<Table extends keyof Game["tables"]>(
    table: Table,
  ): readonly Appeared<Game["tables"][Table]>[];
  changed<Table extends keyof Game["tables"]>(
    table: Table,
  ): readonly Changed<Game["tables"][Table]>[];
  vanished<Table extends keyof Game["tables"]>(
    table: Table,
  ): readonly Vanished<Game["tables"][Table]>[];
  events<Kind extends keyof Game["events"]>(kind: Kind): readonly Game["events"][Kind][];
}

export interface JoinOptions {
  /**
   * Of the game's page, such as "https://example.com/NAME/". With "?room=CODE" it joins that room,
   * which is opened if need be, and with "?create" a new private one. By default, the folder that
   * this module came from.
   */
  url?: string | URL;
  name?: string;
  /** An earlier client's, to be the same player. */
  token?: string;
  /** For a game with a login service. */
  login?: string;
  /** False keeps to the WebSocket. */
  datagrams?: boolean;
}

export interface Ended {
  readonly ending:
    | "left"
    | "lost"
    | "timed_out"
    | "full"
    | "wrong_version"
    | "bad_packet"
    | "too_slow"
    | "dismissed"
    | "no_such_room"
    | "refused"
    | "travelled";
  /** A sentence for the player. */
  readonly reason: string;
  /** After "travelled": the `url` for a client of the game that the portal leads to. */
  readonly destination?: string;
}

export interface Stats {
  readonly connected: boolean;
  readonly transport: "ws" | "rtc";
  readonly player: PlayerId;
  readonly tick: number;
  readonly rtt_ms: number;
  readonly jitter_ms: number;
  /** Of what this client sends, from 0 to 1. */
  readonly loss: number;
  readonly bytes_down: number;
  readonly bytes_up: number;
  readonly snapshots: number;
  readonly checked: number;
  readonly mismatches: number;
  readonly corrections: number;
  readonly frames: number;
}

/** It predicts and reconnects by itself, on a timer of its own. */
export interface Client<Game extends Schema> {
  readonly status: "playing" | "reconnecting" | "closed";
  /** What friends join by. */
  readonly room: string;
  /** In a persistent world it is the only key to a guest, so keep it. */
  readonly token: string;
  readonly ended: Promise<Ended>;

  /** Its input from now on. Fields that are left out are neutral, and numbers saturate. */
  hold(input: Partial<Game["input"]>): void;
  /** The same, but `choose` is asked at every sample. */
  play(choose: () => Partial<Game["input"]>): void;
  /** False if it was refused: too long, too many wait, or there is no connection. */
  send<Kind extends keyof Game["commands"]>(
    kind: Kind,
    command: Partial<Game["commands"][Kind]>,
  ): boolean;

  /** What to draw now. */
  frame(): Frame<Game>;

  stats(): Stats;
  /** Makes its link that much worse, for trying a game out. */
  setWeather(weather: { rtt_ms?: number; jitter_ms?: number; loss_percent?: number }): void;
  /** Frees its seat at once. */
  leave(): void;
}
