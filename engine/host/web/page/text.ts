import type { Memory } from "./wasm";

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
      // Centres the capitals, which are about 0.7 of the size tall.
      pen.fillText(memory.text(pointer, size), margin, Math.round(height / 2 + 0.35 * pixels));
      memory.bytes(rgba).set(pen.getImageData(0, 0, width, height).data);
    },
  };
}
