// The client in a real window, with no server.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder, startDesktop, until } from "./harness.mjs";
import { readPicture } from "./picture.mjs";

const ACCENT = 0x5cc8ff;

const shotIn = (t) => join(scratchFolder(t), "shot.png");

for (const game of ["planets", "towers", "realm", "duel"]) {
  test(`${game} is played alone, and has a picture`, async (t) => {
    const shot = shotIn(t);
    const args = ["--game", game, "--alone", "--seconds", "2", "--screenshot", shot];
    const { status, stats, stderr } = await (await startDesktop(t, args)).finished();
    assert.equal(status, 0, stderr);
    assert.equal(stats.connected, true);
    assert.equal(stats.transport, "local");
    assert.equal(stats.mismatches, 0);
    assert.ok(stats.snapshots > 0 && stats.frames > 0, JSON.stringify(stats));
    const { width, height, pixels } = readPicture(shot);
    assert.deepEqual([width, height], [480, 320]);
    // Below the corner buttons, which are not the game's.
    assert.ok(new Set(pixels.slice(64 * width)).size > 200);
  });
}

test("the keyboard alone chooses a game, plays it with sound, and leaves", async (t) => {
  const sound = join(scratchFolder(t), "sound");
  const env = { SDL_AUDIODRIVER: "disk", SDL_DISKAUDIOFILE: sound };
  const client = await startDesktop(t, ["--size", "800x300"], { env });
  await client.press("Right", "Right", "Right", "Return");
  await client.titled(/^Duel$/);
  await client.type("Ada Lx");
  await client.press("BackSpace", "Tab", "Tab", "Tab", "Tab", "Return");
  await client.titled(/^Duel - Alone$/);
  await client.xdotool("keydown", "space");
  await until("a shot is heard", () => readFileSync(sound).some(Boolean));
  await client.xdotool("keyup", "space");
  await client.press("Escape", "F10", "Down", "Down", "Return");
  await client.titled(/^Duel$/);

  const { status, stats } = await client.quit();
  assert.equal(status, 0);
  assert.equal(stats.connected, false);
  assert.equal(JSON.parse(readFileSync(client.storedFile)).settings.name, "Ada L");
});

test("the mouse works a resized window, on a dense display", async (t) => {
  const shot = shotIn(t);
  const env = { XENVIRONMENT: join(scratchFolder(t), "resources") };
  writeFileSync(env.XENVIRONMENT, "Xft.dpi: 192\n");
  const client = await startDesktop(t, ["--screenshot", shot], { env });
  assert.match(await client.xdotool("getwindowgeometry", await client.window()), /960x640/);
  await client.xdotool("windowsize", "--sync", await client.window(), 1600, 600);
  await client.click(640, 320);
  await client.titled(/^Towers$/);
  await client.quit();
  const { width, height, pixels } = readPicture(shot);
  assert.deepEqual([width, height], [1600, 600]);
  assert.ok(pixels.filter((colour) => colour === ACCENT).length > 5000, "the main button");
});

test("a damaged stored file is reported and left alone", async (t) => {
  const home = scratchFolder(t);
  mkdirSync(join(home, "tandem/arcade"), { recursive: true });
  writeFileSync(join(home, "tandem/arcade/player.json"), "{");
  const client = await startDesktop(t, ["--game", "duel"], { home });
  await client.titled(/^Duel$/);
  await client.type("Ada");
  await client.press("Tab", "Tab", "Tab", "Tab", "Return");
  await client.titled(/Alone/);
  const { status, stderr } = await client.quit();
  assert.equal(status, 0);
  assert.match(stderr, /player\.json: it is damaged/);
  assert.equal(readFileSync(client.storedFile, "utf8"), "{");
});
