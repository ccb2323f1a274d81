// What the browser remembers for the player, in every game of this server.
import type { Fields } from "./fields";
import { load, store, storedText } from "./storage";

/** For each quality: the most pixels to draw for a point, and the largest share of the screen's. */
export const QUALITIES = { sharp: [2, 1], balanced: [1.5, 0.85], fast: [1, 0.7] } as const;

const DEFAULTS = {
  name: "",
  sound: true,
  /** From 0 to 1. */
  volume: 1,
  vibration: true,
  shake: !matchMedia("(prefers-reduced-motion: reduce)").matches,
  fullscreen: false,
  quality: "sharp" as keyof typeof QUALITIES,
};

export type Settings = typeof DEFAULTS;

function isValid([key, value]: [string, unknown]): boolean {
  if (key === "quality") return Object.keys(QUALITIES).includes(value as string);
  if (typeof value === "number" && !(value >= 0 && value <= 1)) return false;
  return typeof value === typeof (DEFAULTS as Fields)[key];
}

/** Only what the player has chosen is stored, so that the rest follows the defaults. */
function stored(): Partial<Settings> {
  // Before there was a record, these two had keys of their own.
  const older = { name: storedText("name"), sound: storedText("muted") === "true" ? false : null };
  return Object.fromEntries(Object.entries({ ...older, ...load("settings") }).filter(isValid));
}

const current = { ...DEFAULTS, ...stored() };
export const settings: Readonly<Settings> = current;

export function choose(changes: Partial<Settings>): void {
  Object.assign(current, changes);
  // Read again, as another tab may have changed other settings.
  store("settings", { ...stored(), ...changes });
}
