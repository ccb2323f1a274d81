/** Keeps a field's text within `maxBytes()`. `maxlength` counts neither bytes nor whole characters. */
export function keepWhatFits(field: HTMLInputElement, maxBytes: () => number): void {
  const cut = (event: Event) => {
    if ((event as InputEvent).isComposing || !Intl.Segmenter) return;
    const { value } = field;
    const { read } = new TextEncoder().encodeInto(value, new Uint8Array(maxBytes()));
    const overflow = new Intl.Segmenter().segment(value).containing(read);
    if (overflow) field.value = value.slice(0, overflow.index);
  };
  field.addEventListener("input", cut);
  field.addEventListener("compositionend", cut);
}
