// The field of `Canvas::ask_text`. It is a script of its own, which only a game that asks fetches.
import { element, make } from "./dom";
import { keepWhatFits } from "./fit";

export class TextField {
  private readonly form = make("form", "");
  private readonly input = make("input", "button");
  private maxBytes = 0;
  private onClosed?: (line: string) => void;
  /** The key that went down last did so on the other side of an opening or a closing. */
  private keyIsStale = false;

  /** Waits for the field's style, so that it is never seen without. */
  static load(): Promise<TextField> {
    const link = Object.assign(make("link", ""), { rel: "stylesheet", href: "text_field.css" });
    return new Promise((resolve, reject) => {
      link.onload = () => resolve(new TextField());
      link.onerror = () => reject(new Error("text_field.css did not load"));
      document.head.append(link);
    });
  }

  private constructor() {
    const { form, input } = this;
    const send = make("button", "button primary", "Send");
    Object.assign(input, { autocomplete: "off", enterKeyHint: "send", dir: "auto" });
    Object.assign(form, { id: "text-field", hidden: true }).append(input, send);
    element("playing", HTMLElement).append(form);
    keepWhatFits(input, () => this.maxBytes);

    // The Enter that ends an input method's composition submits nothing.
    form.onsubmit = (event) => {
      event.preventDefault();
      this.close(input.value);
    };
    // Safari does not focus a pressed button, so the press would look like leaving the field.
    send.onmousedown = (event) => event.preventDefault();
    form.addEventListener("focusout", ({ relatedTarget }) => {
      // A player who goes to another window, to copy something, comes back to their words.
      if (document.hasFocus() && !form.contains(relatedTarget as Node | null)) this.close();
    });
    this.keepFromGame();
    this.helpTouchScreens();
  }

  /** Gives the line, or an empty one if the player cancels or `signal` aborts. */
  async ask(prompt: string, maxBytes: number, signal: AbortSignal): Promise<string> {
    // A dialog keeps the focus to itself, and the field would be left open without it.
    if (signal.aborted || document.querySelector("dialog[open]")) return "";
    const { form, input } = this;
    const closed = new Promise<string>((resolve) => {
      this.onClosed = resolve;
    });
    this.maxBytes = maxBytes;
    this.keyIsStale = true;
    input.value = "";
    input.placeholder = prompt;
    input.setAttribute("aria-label", prompt || "Text");
    form.hidden = false;
    this.place();
    this.focus();
    const cancel = () => this.close();
    signal.addEventListener("abort", cancel);
    return closed.finally(() => signal.removeEventListener("abort", cancel));
  }

  private close(line = ""): void {
    const { onClosed } = this;
    if (!onClosed) return;
    this.onClosed = undefined;
    this.keyIsStale = true;
    this.form.querySelector<HTMLElement>(":focus")?.blur();
    this.form.hidden = true;
    onClosed(line);
  }

  private focus(): void {
    if (this.onClosed) this.input.focus({ preventScroll: true });
  }

  private keepFromGame(): void {
    const { form } = this;
    // A held key repeats: the one that opened the field into it, and Enter into the game.
    const dropStaleRepeat = (event: KeyboardEvent) => {
      this.keyIsStale &&= event.repeat;
      if (!this.keyIsStale) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("keydown", dropStaleRepeat, { capture: true });
    form.onkeydown = (event) => {
      event.stopPropagation();
      if (event.key === "Escape" && !event.isComposing) this.close();
    };
    // The game forbids the menu, which is how a phone pastes.
    form.oncontextmenu = (event) => event.stopPropagation();
  }

  private helpTouchScreens(): void {
    const picture = element("picture", HTMLElement);
    // The picture takes no focus from a finger. This runs after the game has ignored the press.
    addEventListener("pointerdown", ({ target }) => target === picture && this.close());
    // Safari raises its keyboard only for a focus from within a gesture, and a view asks later, in a
    // frame. So the end of the tap that opened the field focuses it again.
    picture.addEventListener("touchend", () => this.focus());
    for (const type of ["resize", "scroll"]) {
      window.visualViewport?.addEventListener(type, () => this.place());
    }
  }

  /** A phone's keyboard covers the page without making it smaller. */
  private place(): void {
    const seen = window.visualViewport;
    if (!seen || this.form.hidden) return;
    const { bottom } = element("playing", HTMLElement).getBoundingClientRect();
    this.form.style.bottom = `${Math.max(bottom - seen.offsetTop - seen.height, 0)}px`;
  }
}
