import { element } from "./dom";

/** As many as the engine's `Name` holds. */
const MAX_BYTES = 64;

export const nameField = element("name", HTMLInputElement);

/**
 * Stops where the server would cut, so that players see the name they will get. `maxlength` counts
 * neither bytes nor whole characters.
 */
function keepWhatFits(event: Event): void {
  if ((event as InputEvent).isComposing || !Intl.Segmenter) return;
  const { value } = nameField;
  const { read } = new TextEncoder().encodeInto(value, new Uint8Array(MAX_BYTES));
  const overflow = new Intl.Segmenter().segment(value).containing(read);
  if (overflow) nameField.value = value.slice(0, overflow.index);
}

nameField.addEventListener("input", keepWhatFits);
nameField.addEventListener("compositionend", keepWhatFits);
