// Fetches the field of `Canvas::ask_text`, which only a game that reads text downloads.
import type { TextField } from "./text_field";

let field: Promise<TextField | undefined> | undefined;
let attempts = 0;

async function download(): Promise<TextField | undefined> {
  try {
    // A browser remembers a failed import by its address.
    const script = `./text_field.js${attempts++ ? `?${attempts}` : ""}`;
    const loaded: { TextField: typeof TextField } = await import(script);
    return await loaded.TextField.load();
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}

/** Call it early, so that the player's first letters need not wait for the network. */
export function fetchTextField(): Promise<TextField | undefined> {
  field ??= download();
  return field;
}

/** Gives the line: an empty one if the player cancels, `signal` aborts or the field cannot be had. */
export async function askText(
  prompt: string,
  maxBytes: number,
  signal: AbortSignal,
): Promise<string> {
  if (!(await fetchTextField())) field = undefined;
  return (await fetchTextField())?.ask(prompt, maxBytes, signal) ?? "";
}
