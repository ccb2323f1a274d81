// What the browser remembers for the player. Storage may be forbidden or full; the game goes on.

type Setting = "name" | "muted";

export function recall(setting: Setting): string {
  try {
    return localStorage.getItem(`tandem.${setting}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(setting: Setting, value: string): void {
  try {
    localStorage.setItem(`tandem.${setting}`, value);
  } catch {
    // The setting then lasts only as long as the page.
  }
}
