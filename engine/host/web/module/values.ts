// Between a struct's leaves and its JavaScript value. `typescript/src/module.cpp` writes the shapes.

export type Shape =
  | { kind: "boolean" | "id" }
  | { kind: "number"; min: number; max: number; steps: number; wraps: boolean }
  | { kind: "enum"; names: string[] }
  | { kind: "text"; capacity: number }
  | { kind: "list"; capacity: number; fixed: boolean; of: Shape; stride: number }
  | { kind: "record"; fields: [name: string, shape: Shape, leaves: number][] };

export type Named = [name: string, shape: Shape][];

export interface Shapes {
  tables: Named;
  input: Shape;
  commands: Named;
  events: Named;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

export function indexIn(named: Named, name: PropertyKey): [number, Shape] {
  const index = named.findIndex(([each]) => each === name);
  const shape = named[index]?.[1];
  if (shape) return [index, shape];
  const names = named.map(([each]) => each).join(", ") || "none";
  throw new RangeError(`There is no ${String(name)} among these: ${names}`);
}

export class Reader {
  private at = 0;

  constructor(private readonly words: Int32Array) {}

  get done(): boolean {
    return this.at >= this.words.length;
  }

  word(): number {
    return this.words[this.at++] ?? 0;
  }

  id(): bigint {
    return BigInt(this.word() >>> 0) | (BigInt(this.word() >>> 0) << 32n);
  }

  value(shape: Shape): unknown {
    switch (shape.kind) {
      case "boolean":
        return this.word() !== 0;
      case "id":
        return this.id();
      case "number":
        return this.word() / shape.steps;
      case "enum":
        return shape.names[this.word()];
      case "text": {
        const length = this.word();
        const bytes = Uint8Array.from(this.words.subarray(this.at, this.at + length));
        this.at += shape.capacity;
        return decoder.decode(bytes);
      }
      case "list": {
        const length = shape.fixed ? shape.capacity : this.word();
        const items = Array.from({ length }, () => this.value(shape.of));
        this.at += (shape.capacity - length) * shape.stride;
        return items;
      }
      case "record": {
        const record: Record<string, unknown> = {};
        for (const [name, field] of shape.fields) record[name] = this.value(field);
        return record;
      }
    }
  }
}

function expect(holds: boolean, path: string, wanted: string): asserts holds {
  if (!holds) throw new TypeError(`${path}: expected ${wanted}`);
}

/** Writes over the defaults that `words` has. Numbers round, and saturate or wrap, as fields do. */
export function write(shape: Shape, value: unknown, words: Int32Array, path: string): void {
  if (value === undefined) return;
  switch (shape.kind) {
    case "boolean":
      words[0] = value ? 1 : 0;
      return;
    case "id":
      expect(typeof value === "bigint", path, "a row's id");
      words.set([value, value >> 32n].map((half) => Number(BigInt.asIntN(32, half))));
      return;
    case "number": {
      expect(typeof value === "number", path, "a number");
      const { min, max } = shape;
      const steps = Math.sign(value) * Math.round(Math.abs(value) * shape.steps);
      const kept = shape.wraps ? steps & max : Math.min(Math.max(steps, min), max);
      if (!Number.isNaN(value)) words[0] = kept;
      return;
    }
    case "enum":
      expect(shape.names.includes(String(value)), path, `one of ${shape.names.join(", ")}`);
      words[0] = shape.names.indexOf(String(value));
      return;
    case "text": {
      expect(typeof value === "string", path, "a string");
      const bytes = new Uint8Array(shape.capacity);
      words[0] = encoder.encodeInto(value, bytes).written;
      words.set(bytes, 1);
      return;
    }
    case "list": {
      expect(
        Array.isArray(value) && value.length <= shape.capacity,
        path,
        `a list of up to ${shape.capacity}`,
      );
      if (!shape.fixed) words[0] = value.length;
      const items = words.subarray(shape.fixed ? 0 : 1);
      for (const [i, item] of value.entries())
        write(shape.of, item, items.subarray(i * shape.stride), `${path}[${i}]`);
      return;
    }
    case "record": {
      expect(typeof value === "object" && value !== null, path, "an object");
      let rest = words;
      for (const [name, field, leaves] of shape.fields) {
        write(field, (value as Record<string, unknown>)[name], rest, `${path}.${name}`);
        rest = rest.subarray(leaves);
      }
    }
  }
}
