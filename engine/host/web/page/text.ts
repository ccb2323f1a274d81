import type { Memory } from "./wasm";

/** Text whose first letter is of such a script. Text that starts with an isolate is not. */
const RIGHT_TO_LEFT =
  /^[^\p{L}\u2066-\u2068]*(?=\p{L})[\u05d0-\u08c9\ufb1d-\ufdfb\ufe70-\ufefc\u{1e900}-\u{1e94b}]/u;

/** Sets text for the atlas with the browser's own fonts, which cover every script. */
export function textImports(memory: Memory): WebAssembly.ModuleImports {
  const sheet = document.createElement("canvas");
  const pen = sheet.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("The browser has no 2D canvas");
  const family = getComputedStyle(document.body).fontFamily;
  const choose = (pixels: number, bold: number) => {
    pen.font = `${bold ? 600 : 400} ${pixels}px ${family}`;
  };

  return {
    measure_text(pointer: number, size: number, pixels: number, bold: number): number {
      choose(pixels, bold);
      return pen.measureText(memory.text(pointer, size)).width;
    },
    rasterise_text(
      pointer: number,
      size: number,
      pixels: number,
      bold: number,
      margin: number,
      width: number,
      height: number,
      rgba: number,
    ): void {
      if (sheet.width < width) sheet.width = width;
      if (sheet.height < height) sheet.height = height;
      pen.clearRect(0, 0, width, height);
      choose(pixels, bold);
      pen.fillStyle = "white";
      const text = memory.text(pointer, size);
      // As in the name field. Otherwise a closing "!" or an ellipsis would be at the wrong end.
      pen.direction = RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr";
      pen.textAlign = "left";
      // Centres the capitals, which are about 0.7 of the size tall.
      pen.fillText(text, margin, Math.round(height / 2 + 0.35 * pixels));
      memory.bytes(rgba).set(pen.getImageData(0, 0, width, height).data);
    },
  };
}
