import { element, make } from "./dom";
import { settings } from "./settings";
import type { Memory } from "./wasm";

const MAX_ANNOUNCEMENTS = 8;

/** What reaches the player beside picture and sound: vibration, and lines for a screen reader. */
export function feedbackImports(memory: Memory): WebAssembly.ModuleImports {
  const announcements = element("announcements", HTMLElement);
  let stillAt = 0;

  return {
    vibrate(ms: number): void {
      const end = performance.now() + ms;
      // A new vibration replaces the last, and one before the first tap is logged as an error.
      if (!settings.vibration || end <= stillAt || !navigator.userActivation?.hasBeenActive) return;
      stillAt = end;
      navigator.vibrate?.(ms);
    },
    announce(pointer: number, size: number): void {
      announcements.append(make("p", "", memory.text(pointer, size)));
      if (announcements.children.length > MAX_ANNOUNCEMENTS) announcements.children[0]?.remove();
    },
  };
}
