// docs/protocol.md, "Schemas": field types, their leaves, tables, sections and the hash.
import { div, mix, times, u32, width } from "./bits.mjs";

const round = (x) => Math.sign(x) * Math.round(Math.abs(x));
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

// A type is a node of the tree, with its flat list of leaves. Besides what the page gives a leaf:
//   path        its members' names and its indices, for reading rows by name
//   elements    of a length leaf: how many leaves each element has, and whether they are text
//   optional    it is the length or an element of an Array or a Text
//   stride      how far back the same leaf of the element before is, if there is one
function leaf(min, max, more) {
  const initial = Math.min(Math.max(0, min), max);
  return { min, max, bits: width(max - min), initial, step: 1, scale: 1, path: "", ...more };
}

const scalar = (kind, min, max, more) => ({ kind, leaves: [leaf(min, max, more)] });
const withLeaves = (type, change) => ({
  ...type,
  leaves: type.leaves.map((each) => ({ ...each, ...change(each) })),
});
const under = (name, type) =>
  withLeaves(type, ({ path }) => ({ path: path ? `${name}.${path}` : `${name}` })).leaves;
const repeated = (element, count) =>
  times(count, (index) =>
    under(index, element).map((each) => ({
      ...each,
      stride: each.stride ?? (index > 0 ? element.leaves.length : undefined),
    })),
  ).flat();

export const Bool = scalar(0, 0, 1);
export const Int = (min, max) => scalar(1, min, max);
export const Counter = (bits = 4) => scalar(2, 0, 2 ** bits - 1, { wraps: true });
export function Enum(names) {
  const enumerators = names.split(" ");
  return { ...scalar(3, 0, enumerators.length - 1), enumerators };
}
export const Real = (min, max, scale, drawnScale = scale) =>
  scalar(4, round(min * scale), round(max * scale), { scale, step: scale / drawnScale });
export const Angle = (bits, drawnBits = bits) =>
  scalar(5, 0, 2 ** bits - 1, {
    scale: 2 ** bits / (2 * Math.PI),
    step: 2 ** (bits - drawnBits),
    wraps: true,
  });
export const Timer = (seconds) => scalar(6, 0, round(seconds * 9600), { scale: 9600 });
export const PlayerId = scalar(7, 0, 65535);
export function Struct(members) {
  const children = Object.entries(members);
  return { kind: 9, children, leaves: children.flatMap(([name, type]) => under(name, type)) };
}
export const Vec2 = (type) => Struct({ x: type, y: type });
export const FixedArray = (element, count) => ({
  kind: 10,
  children: [["", element]],
  leaves: repeated(element, count),
});
function varying(kind, element, capacity) {
  const elements = { leafCount: element.leaves.length, areText: kind === 12 };
  const leaves = [leaf(0, capacity, { elements }), ...repeated(element, capacity)];
  return withLeaves({ kind, children: [["", element]], leaves }, () => ({ optional: true }));
}
export const VaryingArray = (element, capacity) => varying(11, element, capacity);
export const Text = (capacity) => varying(12, Int(0, 255), capacity);
export const Undrawn = (type) => withLeaves(type, () => ({ step: 0 }));

/** A scalar member with an initialiser: a number, or the name of an enumerator. */
export const initially = (type, value) =>
  withLeaves(type, ({ scale }) => ({
    initial: type.enumerators?.indexOf(value) ?? round(value * scale),
  }));

export const Name = Text(64);
const Destination = Text(32);
const Barrier = Enum("none unknown full down incompatible closed no_guests");
export const TurnedBack = Struct({ player: PlayerId, to: Destination, why: Barrier });
export const Signpost = Struct({
  place: Destination,
  title: Text(48),
  persistent: Bool,
  players: Int(0, 1_000_000),
  barrier: Barrier,
});
const Seat = Struct({ name: Name, bot: Bool, team: Int(0, 255), away: Bool });

export const Predict = { none: 0, owned: 1, visible: 2 };
export const Lag = { ignored: 0, compensated: 1 };
export const Audience = { inRange: 0, everyone: 1, team: 2, owner: 3, nobody: 4 };

export function Table(name, row, { predict = 0, lag = 0, audience = 0 } = {}) {
  const bulk = sum(row.leaves.map(({ bits }) => Math.max(bits, 2))) > 2400;
  return { name, row, predict, lag, audience, bulk };
}

function onGrid(each) {
  const { step, wraps, elements } = each;
  const grid = (x) => {
    if (step === 0) return 0;
    return wraps ? div(x, step) : Math.sign(x) * div(Math.abs(x) + div(step, 2), step);
  };
  const [min, max] = [grid(each.min), elements ? each.max : grid(each.max)];
  return { ...each, min, max, initial: grid(each.initial), bits: width(max - min) };
}

function sectionOf(tables, table, drawn) {
  const rowLeaves = tables[table].row.leaves.map(drawn ? onGrid : (each) => ({ ...each, step: 1 }));
  const tunable = rowLeaves.flatMap(({ step, optional }, i) => (step && !optional ? [i] : []));
  return {
    table,

    rowLeaves,
    leaves: [...rowLeaves, leaf(0, 65535), leaf(0, 15, { wraps: true })],
    tunable: tunable.slice(0, 48),
    ownerLeaf: rowLeaves.length,
  };
}

const hashOf = (numbers) => numbers.reduce((h, x) => mix(h, BigInt(x)), 0n);
const nameNumbers = (name) => [...Buffer.from(name), Buffer.byteLength(name)];
const doubleBits = (x) => new BigUint64Array(Float64Array.of(x).buffer)[0];
const nodeNumbers = (name, { kind, leaves, enumerators = [], children = [] }) => [
  ...nameNumbers(name),
  kind,
  leaves.length,
  ...enumerators.flatMap(nameNumbers),
  ...children.flatMap((child) => nodeNumbers(...child)),
];

export const layout = (struct) =>
  hashOf([
    ...nodeNumbers("", struct),
    ...struct.leaves.flatMap(({ min, max, initial, step, scale }) => [
      ...[min, max, initial, step].map(u32),
      doubleBits(scale),
    ]),
  ]);

/** `commands` and `events` map names to structs, in the game's order. */
export function Game({ world, input, ruleCount, settings, commands = {}, events = {} }) {
  const { tickRate = 60, snapshotRate = 20, inputRate = 0, rewindMs = 350 } = settings;
  const ticksPerInput = inputRate ? tickRate / inputRate : 1;
  const heldInput = Struct({ lag: Real(0, 1, 250), input });
  const tables = [
    Table("HeldInput", heldInput, { audience: Audience.nobody }),
    Table("Seat", Seat, { audience: Audience.nobody }),
    ...world,
  ];
  const listed = tables.flatMap(({ bulk }, table) => (table >= 2 && !bulk ? [table] : []));
  const exact = world.some(({ predict }) => predict === Predict.visible) ? [0, ...listed] : listed;
  const counted = (structs) => [Object.keys(structs).length, ...Object.values(structs).map(layout)];
  return {
    tickRate,
    ticksPerInput,
    ruleCount,
    heldInput,
    tables,
    commands: Object.entries(commands),
    events: Object.entries(events),
    sections: [
      ...exact.map((table) => sectionOf(tables, table, false)),
      ...listed.map((table) => sectionOf(tables, table, true)),
    ],
    hash: hashOf([
      ...[tickRate, snapshotRate, ticksPerInput, rewindMs],
      ...tables.flatMap(({ row, predict, lag, audience }) => [layout(row), predict, lag, audience]),
      ruleCount,
      ...counted(commands),
      ...counted(events),
    ]),
  };
}
