// docs/protocol.md, "Leaves": reading the values of a list of leaves.
import { isUtf8 } from "node:buffer";
import { atMost, clamp, div, malformedUnless, mod, unzigzag } from "./bits.mjs";

export const readValue = (reader, leaf) => atMost(leaf.min + reader.bits(leaf.bits), leaf.max);

export const confine = (leaf, x) =>
  leaf.wraps ? mod(x, leaf.max + 1) : clamp(x, leaf.min, leaf.max);

/** Gives every leaf's value: from `visit(leaf, index)`, or `initial` in an unused element. */
export function walk(leaves, visit) {
  const values = leaves.map((leaf) => leaf.initial);
  const walkRange = (from, to) => {
    for (let i = from; i < to; i++) {
      const { elements, max } = leaves[i];
      values[i] = visit(leaves[i], i);
      if (!elements) continue;
      walkRange(i + 1, i + 1 + values[i] * elements.leafCount);
      i += max * elements.leafCount;
    }
  };
  walkRange(0, leaves.length);
  return values;
}

const textAt = (values, lengthLeaf) =>
  Buffer.from(values.slice(lengthLeaf + 1, lengthLeaf + 1 + values[lengthLeaf]));

function walkCheckingText(leaves, visit) {
  const values = walk(leaves, visit);
  for (const [i, { elements }] of leaves.entries()) {
    if (elements?.areText) malformedUnless(isUtf8(textAt(values, i)), "bad UTF-8");
  }
  return values;
}

export const readObject = (reader, { leaves }) =>
  walkCheckingText(leaves, (leaf) => readValue(reader, leaf));

function readChanges(reader, { leaves }, before) {
  if (!reader.flag()) return before;
  return walkCheckingText(leaves, (leaf, i) => {
    if (leaf.bits <= 2) return readValue(reader, leaf);
    const change = reader.flag() ? unzigzag(reader.number(div(leaf.bits, 2), 2 ** 34) + 1) : 0;
    const value = confine(leaf, before[i] + change);
    malformedUnless(leaf.wraps || value === before[i] + change, "a change leaves its range");
    return value;
  });
}

/** An object, and then each of the others as changes to the one before. */
export function readSeries(reader, struct, count) {
  const series = [readObject(reader, struct)];
  while (series.length < count) series.push(readChanges(reader, struct, series.at(-1)));
  return series;
}

/** The values by their paths, such as "pos.x", with each text as a string. */
export const byName = (leaves, values) =>
  Object.fromEntries(
    leaves.map(({ path, elements }, i) => [
      path,
      elements?.areText ? textAt(values, i).toString() : values[i],
    ]),
  );
