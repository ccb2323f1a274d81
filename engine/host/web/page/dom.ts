/** The page's element with this id, which must be of this kind. */
export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}`);
  return found;
}

export function onClick(id: string, act: (event: MouseEvent) => void): void {
  element(id, HTMLButtonElement).addEventListener("click", act);
}

/** Opens a dialog that a form fills. A press beside it closes it. */
export function openDialog(dialog: HTMLDialogElement, press?: MouseEvent): void {
  // The dialog gives the focus back. After a click, the space bar belongs to the game again.
  if (press?.detail) (press.currentTarget as HTMLElement).blur();
  dialog.onpointerdown = ({ target }) => target === dialog && dialog.close();
  dialog.showModal();
}

/** A new element. `text` is never read as markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  text = "",
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}
