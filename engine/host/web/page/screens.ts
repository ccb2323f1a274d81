import type { Farewell } from "./connection";
import { element } from "./dom";

export interface Notice {
  title: string;
  text: string;
  /** What its buttons offer. */
  remedy: "retry" | "reload" | "other-room" | "refused";
}

export const NOTICES = {
  noWebGl: {
    title: "This game needs WebGL2",
    text: "Your browser does not offer it. Turn on hardware acceleration, or try a current Chrome, Firefox or Safari.",
    remedy: "reload",
  },
  notLoaded: {
    title: "The game did not load",
    text: "Check your connection, and that your browser allows WebAssembly.",
    remedy: "reload",
  },
  unreachable: {
    title: "Cannot reach the server",
    text: "It may be down or full, or you may be offline.",
    remedy: "retry",
  },
  crashed: {
    title: "The game stopped",
    text: "It ran into an error. The browser's console has the details.",
    remedy: "reload",
  },
} satisfies Record<string, Notice>;

export function noticeOf({ ending, text }: Farewell): Notice {
  switch (ending) {
    case "none":
      return NOTICES.crashed;
    case "full":
      return { title: "No free seat", text, remedy: "retry" };
    case "no_such_room":
      return { title: "No such room", text, remedy: "other-room" };
    case "refused":
      return { title: "Cannot join", text, remedy: "refused" };
    case "wrong_version":
      return { title: "The game has been updated", text, remedy: "reload" };
    case "lost":
    case "timed_out":
      return { title: "Connection lost", text, remedy: "retry" };
    default:
      return { title: "Disconnected", text, remedy: "retry" };
  }
}

const SCREENS = ["join", "waiting", "playing", "notice"] as const;

export function show(screen: (typeof SCREENS)[number]): void {
  for (const id of SCREENS) element(id, HTMLElement).hidden = id !== screen;
  document.body.dataset.screen = screen;
}

export function showNotice({ title, text, remedy }: Notice): void {
  element("notice-title", HTMLElement).textContent = title;
  element("notice-text", HTMLElement).textContent = text;
  for (const button of document.querySelectorAll<HTMLElement>("[data-remedy]")) {
    button.hidden = !button.dataset.remedy?.includes(remedy);
  }
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  show("notice");
  // Not the button: a player who is still holding the space bar would press it unread.
  element("notice", HTMLElement).focus();
}
