import { fieldsOf } from "./fields";
import { load, store } from "./storage";
import type { Memory } from "./wasm";

const MAX_KEYS = 64;
/** A view may set a value on every frame, and storage is slow. */
const SAVE_DELAY_MS = 1000;

/** Keeps the engine's `Preferences`, for this page's game. */
export function preferenceImports(memory: Memory): WebAssembly.ModuleImports {
  const record = `game.${document.body.dataset.game}`;
  const stored = Object.entries(fieldsOf(load(record).values));
  const values = new Map(stored.filter(([, value]) => Number.isFinite(value)).slice(0, MAX_KEYS));
  let timer = 0;
  const save = () => {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    store(record, { values: Object.fromEntries(values) });
  };
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);

  return {
    recall: (pointer: number, size: number, fallback: number) =>
      values.get(memory.text(pointer, size)) ?? fallback,
    remember(pointer: number, size: number, value: number): void {
      const key = memory.text(pointer, size);
      if (values.has(key) ? values.get(key) === value : values.size >= MAX_KEYS) return;
      values.set(key, value);
      timer ||= setTimeout(save, SAVE_DELAY_MS);
    },
  };
}
