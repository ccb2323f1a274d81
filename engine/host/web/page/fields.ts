export type Fields = Record<string, unknown>;

/** The fields of an object that came from JSON. Anything else has none. */
export const fieldsOf = (value: unknown): Fields =>
  value instanceof Object && !Array.isArray(value) ? (value as Fields) : {};
