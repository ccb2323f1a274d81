// What needs no display.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { binDir, scratchFolder } from "./harness.mjs";

const run = (args, env) =>
  spawnSync(join(binDir, "arcade-desktop"), args, { encoding: "utf8", env });

test("the server links no graphics library", () => {
  const graphics = /SDL|GL|X11|wayland|freetype|fontconfig|pango|cairo|rsvg/;
  const librariesOf = (name) => execFileSync("ldd", [join(binDir, name)], { encoding: "utf8" });
  assert.doesNotMatch(librariesOf("arcade"), graphics);
  assert.match(librariesOf("arcade-desktop"), graphics);
});

test("--help and --version succeed", () => {
  const [help, version] = [run(["--help"]), run(["--version"])];
  assert.deepEqual([help.status, version.status], [0, 0]);
  assert.match(help.stdout, /--game NAME +One of: planets, towers, realm, tundra, duel/);
  assert.match(version.stdout, /^arcade-desktop \(Tandem \d+\.\d+\.\d+\)\n$/);
});

test("a mistake in the arguments is named on one line, with status 2", () => {
  for (const [args, complaint] of [
    ["--game chess", /--game: expected planets or .* not "chess"/],
    ["--nmae Ada", /unknown option "--nmae"; the nearest is "--name"/],
    ["duel", /unexpected argument "duel"/],
    ["--size 800", /--size: expected WIDTHxHEIGHT/],
    ["--seconds nan", /--seconds: expected a number/],
    ["--transport tcp", /--transport: expected udp or ws/],
    ["--url ftp://127.0.0.1", /--url: the address is not http, https or udp/],
    ["--pin 12:34", /--pin: expected the SHA-256/],
    ["--ca missing.pem", /--ca: .*missing\.pem/],
    ["--screenshot a.jpg", /--screenshot: expected/],
    [`--login ${"x".repeat(881)}`, /--login: the token is longer than 880 bytes/],
    ["--alone", /--alone needs --game/],
    ["--game duel --alone --room A", /--room excludes --alone|--alone excludes --room/],
    ["--game realm --room A", /realm has one world/],
  ]) {
    const { status, stderr } = run(args.split(" "));
    assert.equal(status, 2, args);
    assert.match(stderr, /^arcade-desktop: .*\n$/);
    assert.match(stderr, complaint);
  }
});

test("without a display, it says so with status 1", (t) => {
  const folder = scratchFolder(t);
  const { status, stderr } = run(["--seconds", "0"], {
    XDG_DATA_HOME: folder,
    SDL_VIDEODRIVER: "x11",
  });
  assert.equal(status, 1);
  assert.match(stderr, /arcade-desktop: cannot reach a display/);
});
