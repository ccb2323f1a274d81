// The page's side of `wasm/platform.hpp`.
import type { Loudspeaker } from "./audio";
import { feedbackImports } from "./feedback";
import { preferenceImports } from "./preferences";
import { textImports } from "./text";
import type { Memory } from "./wasm";

/** All but `ask_text` and `report`. */
export function platformImports(memory: Memory, speaker: Loudspeaker): WebAssembly.ModuleImports {
  return {
    ...textImports(memory),
    ...feedbackImports(memory),
    ...preferenceImports(memory),
    ...speaker.imports(memory),
  };
}
