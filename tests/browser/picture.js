// Reads what a page really shows, pixel by pixel.
import { until } from "./harness.js";

/** The engine's `colour(player)`, from player 1 on. */
const PALETTE = [0x5cc8ff, 0xff9d1f, 0x5af2b4, 0xe0569b, 0xfff75e, 0x8570ff, 0xf4f6ff, 0xd9402b];

/** Gives the page `nextFrame(colour)`: the places, from the middle, that have it in the next frame. */
export function watchPicture(page) {
  return page.addInitScript(() => {
    const read = (colour) => {
      const canvas = document.querySelector("canvas");
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext("2d", {
        willReadFrequently: true,
      });
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, width, height);
      const places = [];
      for (let i = 0; i < width * height; i++) {
        const near = (channel) =>
          Math.abs(data[4 * i + channel] - ((colour >> (16 - 8 * channel)) & 255)) < 8;
        if (near(0) && near(1) && near(2)) {
          places.push({ x: (i % width) - width / 2, y: Math.floor(i / width) - height / 2 });
        }
      }
      return places;
    };
    // The game asked for this frame first, so it has drawn by now.
    window.nextFrame = (colour) =>
      new Promise((resolve) => requestAnimationFrame(() => resolve(read(colour))));
  });
}

export const colourOf = (player) => PALETTE[player - 1];

export const placesOf = (page, player) =>
  page.evaluate((colour) => window.nextFrame(colour), colourOf(player));

/** Waits for a good patch of the player's colour among the places that `accept` takes. */
export function seeShip(page, player, where, accept) {
  return until(
    `player ${player} is seen ${where}`,
    async () => (await placesOf(page, player)).filter(accept).length >= 10,
  );
}

export const seeOwnShip = (page, player) =>
  seeShip(page, player, "in the middle", ({ x, y }) => Math.hypot(x, y) < 30);

/** Waits until a ship is level with one's own, at the far wall: 1 is the right one, -1 the left. */
export const seeAcrossArena = (page, player, side) =>
  seeShip(page, player, `at wall ${side}`, ({ x, y }) => x * side > 360 && Math.abs(y) < 5);

/** Keeps, in the page's `written`, each line of text that the game sets, when it first does. */
export function watchText(page) {
  return page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      window.written.push(text);
      fillText.call(this, text, ...place);
    };
  });
}

export const textOf = (page) => page.evaluate(() => window.written);

export const seeText = (page, text) =>
  until(`"${text}" is in the picture`, async () => (await textOf(page)).includes(text));
