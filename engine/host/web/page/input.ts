/** Takes the player's input, in CSS pixels and the numbers of the engine's `Key`. */
export interface Devices {
  key(key: number, down: boolean): void;
  mouse(x: number, y: number): void;
  wheel(notches: number): void;
  touch(id: number, phase: number, x: number, y: number): void;
  gamepad(leftX: number, leftY: number, rightX: number, rightY: number): void;
  release_all(): void;
}

const FIRST_MOUSE_BUTTON = 232;
const FIRST_PAD_BUTTON = 240;
const PAD_BUTTONS = 16;
/** The bits of `PointerEvent.buttons` for left, middle and right. */
const MOUSE_BUTTON_BITS = [1, 4, 2];
const PIXELS_PER_NOTCH = 50;
const TOUCH_PHASES = { pointerdown: 0, pointermove: 1, pointerup: 2, pointercancel: 2 } as const;

const numbered = (first: number, codes: string[]) =>
  codes.map((code, i) => [code, first + i] as const);

const KEYS = new Map([
  ...numbered(4, [
    ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`),
    ...[..."1234567890"].map((digit) => `Digit${digit}`),
    ...["Enter", "Escape", "Backspace", "Tab", "Space"],
  ]),
  ...numbered(40, ["NumpadEnter"]),
  ...numbered(60, ["F3"]),
  ...numbered(79, ["ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp"]),
  ...numbered(224, ["ControlLeft", "ShiftLeft"]),
  ...numbered(224, ["ControlRight", "ShiftRight"]),
]);

/** Reports keyboard, mouse and touch to `devices` until `signal` aborts. */
export function listen(canvas: HTMLCanvasElement, devices: Devices, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent) => {
    const down = event.type === "keydown";
    // macOS sends no keyup for a key that is released under Command.
    if (event.key === "Meta") devices.release_all();
    const key = KEYS.get(event.code);
    if (key === undefined) return;
    // The browser's shortcuts, and the page's own buttons, stay usable.
    const shortcut = event.metaKey || event.altKey || (event.ctrlKey && event.key !== "Control");
    const onButton = event.target instanceof HTMLButtonElement && /Enter|Space/.test(event.code);
    if (down && (shortcut || onButton || document.querySelector("dialog[open]"))) return;
    // Tab is the game's, or the next Space would press a button. Shift+Tab reaches those.
    const movesFocus = event.code === "Tab" && (event.shiftKey || event.target !== document.body);
    if (down && !movesFocus) event.preventDefault();
    devices.key(key, down);
  };
  addEventListener("keydown", onKey, { signal });
  addEventListener("keyup", onKey, { signal });

  for (const type of Object.keys(TOUCH_PHASES) as (keyof typeof TOUCH_PHASES)[]) {
    const onPointer = (event: PointerEvent) => {
      if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      if (event.pointerType !== "mouse") {
        devices.touch(event.pointerId, TOUCH_PHASES[type], event.offsetX, event.offsetY);
        return;
      }
      devices.mouse(event.offsetX, event.offsetY);
      // A second button comes as a move, so read them all.
      for (const [i, bit] of MOUSE_BUTTON_BITS.entries()) {
        devices.key(FIRST_MOUSE_BUTTON + i, (event.buttons & bit) !== 0);
      }
    };
    canvas.addEventListener(type, onPointer, { signal });
  }
  const onWheel = ({ deltaY, deltaMode }: WheelEvent) =>
    // A mouse's notch is 3 lines, or 50 to 150 pixels, by the system. A touchpad gives a few pixels.
    devices.wheel(Math.max(Math.min(deltaMode ? deltaY : deltaY / PIXELS_PER_NOTCH, 1), -1));
  canvas.addEventListener("wheel", onWheel, { signal });
  const prevent = (event: Event) => event.preventDefault();
  addEventListener("contextmenu", prevent, { signal });
  // In turn: Safari's magnifier, a touchpad's zoom and swipe, and a mouse's "back" button.
  for (const type of ["touchstart", "wheel", "mouseup"]) {
    canvas.addEventListener(type, prevent, { signal, passive: false });
  }

  addEventListener("blur", () => devices.release_all(), { signal });
  document.addEventListener("visibilitychange", () => devices.release_all(), { signal });
}

/** Gamepads send no events, so they are read before each update. */
export class GamepadReader {
  private present = false;

  poll(devices: Devices): void {
    const pads = document.hasFocus() ? (navigator.getGamepads?.() ?? []) : [];
    const pad = pads.find((candidate) => candidate?.mapping === "standard");
    // One more report after a pad has gone releases what it held.
    if (!pad && !this.present) return;
    this.present = Boolean(pad);
    const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = pad?.axes ?? [];
    devices.gamepad(leftX, leftY, rightX, rightY);
    for (let i = 0; i < PAD_BUTTONS; i++) {
      devices.key(FIRST_PAD_BUTTON + i, pad?.buttons[i]?.pressed ?? false);
    }
  }
}
