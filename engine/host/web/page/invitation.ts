// The dialog that gives a private room's code and link.
import { element, openDialog } from "./dom";
import { linkedRoom } from "./join_screen";

async function copy(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no `navigator.clipboard`. If this fails too, the link is at least selected.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}

export function openInvitation(press?: MouseEvent): void {
  const room = linkedRoom();
  // Not the address itself, which may hold this player's name and choices.
  const url = new URL(`?room=${room}`, location.href).href;
  const field = element("invited-link", HTMLInputElement);
  field.value = url;
  element("invited-code", HTMLElement).textContent = room;

  const copyButton = element("copy", HTMLElement);
  copyButton.textContent = "Copy link";
  copyButton.onclick = async () => {
    copyButton.textContent = (await copy(field)) ? "Copied" : "Copy it by hand";
  };
  const shareButton = element("share", HTMLElement);
  shareButton.hidden = !navigator.share;
  // It is rejected when the player thinks better of it.
  shareButton.onclick = () => navigator.share({ title: document.title, url }).catch(() => {});
  openDialog(element("invitation", HTMLDialogElement), press);
}
