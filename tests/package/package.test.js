// Plays the games that prepare.sh has built outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import {
  enter,
  launch,
  openPage,
  playing,
  playingOver,
  serveProgram,
  stats,
  until,
} from "../browser/harness.js";
import { plays, watch } from "./watching.js";

const outside = process.env.TANDEM_OUTSIDE;
const prefix = join(outside, "unpacked/usr");
const game = join(outside, "my games/Gems");
const shipped = join(game, "build/release/bin/gems");
const run = (program, ...args) => spawnSync(program, args, { cwd: outside, encoding: "utf8" });
const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8" });

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

async function play(t, server, name) {
  const page = await openPage(t, browser);
  await enter(page, server, { name: "Ada" }, name);
  await playing(page);
  await page.keyboard.down("d");
  const seen = await until("it has checked its view", async () => {
    const now = await stats(page);
    return now.checked > 1 && now;
  });
  assert.equal(seen.mismatches, 0);
  return page;
}

function assertGoesWithoutOptionalParts(program) {
  assert.doesNotMatch(output("ldd", program), /libpq|usrsctp|SDL/);
  const { status, stderr } = run(program, "serve", "--store", "postgresql://127.0.0.1/none");
  assert.equal(status, 2);
  assert.match(stderr, /built without PostgreSQL.*libpq-dev/);
}

function configure(source, ...options) {
  const build = join(outside, `configured-${readdirSync(outside).length}`);
  const { status, stdout, stderr } = run(
    "cmake",
    "-S",
    source,
    "-B",
    build,
    "-GNinja",
    `-DCMAKE_PREFIX_PATH=${prefix}`,
    ...options,
  );
  return { status, said: stdout + stderr };
}

test("the package has the engine, and leaves the optional libraries to its user", () => {
  const deb = join(
    outside,
    "deb",
    readdirSync(join(outside, "deb")).find((name) => name.endsWith(".deb")),
  );
  const depends = output("dpkg-deb", "--field", deb, "Depends");
  assert.doesNotMatch(depends, /libpq|usrsctp|sdl/);
  for (const name of depends.split(",").map((each) => each.trim().split(" ")[0]))
    assert.equal(run("apt-cache", "show", name).status, 0, name);
  assert.deepEqual(readdirSync(join(prefix, "bin")), ["tandem"]);
  assert.equal(
    run("grep", "-rlF", new URL("../..", import.meta.url).pathname, join(prefix, "lib/cmake"))
      .stdout,
    "",
  );
});

test("a game from the package ships as one file, here without the optional parts", async (t) => {
  assertGoesWithoutOptionalParts(shipped);
  const page = await play(t, await serveProgram(t, shipped), "gems");
  assert.equal((await stats(page)).transport, "ws");
});

test("the systemd unit starts it", async (t) => {
  const deploy = join(prefix, "share/doc/tandem/examples/deploy");
  const [, options] = /^ExecStart=\S+ serve (.*)/m.exec(
    readFileSync(join(deploy, "gems.service"), "utf8"),
  );
  const here = options.replace("/etc", deploy).replace(/--data \S+ /, "");
  const server = await serveProgram(t, shipped, ...here.split(" "), "--host", "127.0.0.1");
  assert.equal((await (await fetch(`${server.url}state`)).json()).name, "Gems");
});

test("with --watch, a save reloads open pages, and a mistake leaves the game running", async (t) => {
  const server = await watch(t, game);
  const page = await play(t, server, "gems");
  await playingOver(page, "rtc");
  const waiting = await openPage(t, browser);
  await waiting.goto(`${server.url}gems/`);

  server.edit("rules.hpp", "TANDEM_FIELDS(name, gems)", "TANDEM_FIELDS(name)");
  await server.printed(/a field was forgotten.*waiting for the next save/s);
  assert.ok((await stats(page)).connected);

  const reloaded = [page, waiting].map((each) => each.waitForEvent("load", { timeout: 0 }));
  server.edit(
    "rules.hpp",
    "TANDEM_FIELDS(name)",
    "bool lucky{};\n TANDEM_FIELDS(name, gems, lucky)",
  );
  await server.printed(/Serving at/);
  await Promise.all(reloaded);
  await until("it plays again", () => plays(page));

  assert.equal(await server.stop(), 0);
  await assert.rejects(fetch(server.url));
});

test("a game from a git URL plays, and has built nothing else of ours", async (t) => {
  const program = join(outside, "fetched/build/fetched");
  assertGoesWithoutOptionalParts(program);
  await play(t, await serveProgram(t, program), "fetched");
  const targets = output("ninja", "-C", join(outside, "fetched/build"), "-t", "targets", "all");
  assert.match(targets, /tandem_room/);
  assert.doesNotMatch(targets, /planets|duel|swarm|_test\b/);
});

test("a quick build's ES module plays too", async (t) => {
  const server = await serveProgram(t, join(outside, "fetched/build/fetched"));
  const page = await openPage(t, browser);
  await page.goto(`${server.url}healthz`);
  await page.evaluate(async () => {
    window.client = await (await import("/fetched/tandem.js")).connect();
  });
  await until("it sees the gems", () => page.evaluate(() => client.frame().all("Gem").length > 0));
});

test("a missing dependency is named with its package", () => {
  const without = (name) => `-DCMAKE_DISABLE_FIND_PACKAGE_${name}=ON`;
  const needed = configure(game, without("spdlog"), without("SQLite3"));
  assert.equal(needed.status, 1);
  assert.match(needed.said, /apt-get install libspdlog-dev libsqlite3-dev/);
  assert.match(
    configure(game, without("PostgreSQL"), "-DTANDEM_POSTGRESQL=ON").said,
    /install libpq-dev/,
  );
  assert.match(configure(game, "-DTANDEM_WASM_COMPILER=/bin/false").said, /install wasi-libc/);
  const optional = configure(game, without("PostgreSQL"));
  assert.equal(optional.status, 0);
  assert.match(optional.said, /goes without PostgreSQL.*libpq-dev/);
});

test("the examples in the package are projects of their own", () => {
  const examples = join(prefix, "share/doc/tandem/examples");
  for (const name of ["embedding", "sdl", "tutorial"]) {
    const { status, said } = configure(join(examples, name));
    assert.equal(status, 0, said);
  }
});

test("`tandem new` overwrites nothing, and refuses a name that cannot be a game's", () => {
  const tandem = join(prefix, "bin/tandem");
  writeFileSync(join(outside, "notes"), "mine");
  for (const taken of [game, "notes"])
    assert.match(run(tandem, "new", taken).stderr, /there already/);
  for (const name of ["9lives", "state"]) assert.equal(run(tandem, "new", name).status, 2);
  assert.equal(readFileSync(join(outside, "notes"), "utf8"), "mine");
});
