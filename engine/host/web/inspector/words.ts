// How the inspector writes numbers and causes.

/** In their order of precedence. Each has a colour, and says what to do about it. */
export const CAUSES: Record<string, { colour: string; advice: string }> = {
  late_input: { colour: "#5cc8ff", advice: "The player's link was slow for a moment." },
  lost_input: { colour: "#3d7bff", advice: "The player's link lost a run of packets." },
  late_command: { colour: "#a58bff", advice: "A command came late, and ran at a later tick." },
  unseen_row: {
    colour: "#ffd166",
    advice: "Show that row sooner, or let a server rule react to it.",
  },
  remote_row: { colour: "#ff9f43", advice: "Another row was not where the client had guessed." },
  server_rule: { colour: "#6fe3a5", advice: "Make the rule a shared one, unless it is secret." },
  external: { colour: "#4fd1c5", advice: "Someone joined or left, or a chunk was loaded." },
  nondeterminism: { colour: "#ff4d5e", advice: "A bug: run sim --check-determinism." },
  unknown: { colour: "#a3b0d4", advice: "The server could not tell. Its replay is saved." },
};

export const colourOf = (cause: string) => CAUSES[cause]?.colour ?? "white";

const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
export const rounded = (value: number) => THREE_DIGITS.format(value);
export const percent = (share: number) => `${Math.round(share * 100)}%`;

export function bytes(count: number): string {
  if (count < 1000) return `${Math.round(count)} B`;
  return count < 1e6 ? `${rounded(count / 1e3)} KB` : `${rounded(count / 1e6)} MB`;
}

export function ago(seconds: number): string {
  if (seconds < 100) return `${Math.round(seconds)} s ago`;
  return seconds < 6000
    ? `${Math.round(seconds / 60)} min ago`
    : `${Math.round(seconds / 3600)} h ago`;
}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function median(values: number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** The largest group first. */
export function groupBy<T>(items: T[], keyOf: (item: T) => string): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return [...groups].sort(([a, inA], [b, inB]) => inB.length - inA.length || a.localeCompare(b));
}
