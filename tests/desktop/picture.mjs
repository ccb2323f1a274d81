// Reads the client's screenshots, which are 8-bit RGB and not interlaced.
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";

function paeth(left, up, corner) {
  const miss = (value) => Math.abs(left + up - corner - value);
  return [left, up, corner].reduce((best, value) => (miss(value) < miss(best) ? value : best));
}

const PREDICTORS = [() => 0, (left) => left, (_, up) => up, (left, up) => (left + up) >> 1, paeth];

/** Gives its size, and its pixels as 0xRRGGBB from the top row down. */
export function readPicture(file) {
  const png = readFileSync(file);
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const chunks = [];
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
    const data = png.subarray(at + 8, at + 8 + png.readUInt32BE(at));
    if (png.toString("latin1", at + 4, at + 8) === "IDAT") chunks.push(data);
  }
  const filtered = inflateSync(Buffer.concat(chunks));
  const row = 3 * width;
  const bytes = Buffer.alloc(row * height);
  const byteAt = (x, y) => (x < 0 || y < 0 ? 0 : bytes[y * row + x]);
  for (let y = 0; y < height; y++) {
    const predict = PREDICTORS[filtered[y * (row + 1)]];
    for (let x = 0; x < row; x++) {
      const guess = predict(byteAt(x - 3, y), byteAt(x, y - 1), byteAt(x - 3, y - 1));
      bytes[y * row + x] = filtered[y * (row + 1) + 1 + x] + guess;
    }
  }
  const pixels = Array.from({ length: width * height }, (_, i) => bytes.readUIntBE(3 * i, 3));
  return { width, height, pixels };
}
