// The store's commands and errors, against a real PostgreSQL.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { programAt, serve, startBots, until } from "../browser/harness.js";
import { freePort, PASSWORD, startPostgres } from "./postgres.mjs";
import { arcade } from "./servers.mjs";

const database = await startPostgres({ after });
const fresh = (name) => {
  database.query(`CREATE DATABASE ${name}`);
  return database.url.replace(/postgres$/, name);
};

test("PostgresStore keeps the contract that SQLite does", () => {
  const env = { ...process.env, TANDEM_TEST_DATABASE: fresh("contract") };
  const { status, stdout } = spawnSync(programAt("../tests/postgres_test"), {
    env,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
});

test("a wrong URL or password gets one clear line, without the password", async () => {
  const withPassword = (password) => database.url.replace(PASSWORD, password);
  for (const [words, status, problem] of [
    [["--store", withPassword("hunter2")], 1, /password authentication failed for user "tandem"/],
    [["--store", `${database.url}x`], 1, /database "postgresx" does not exist/],
    [
      ["--store", `postgresql://a:hunter2@127.0.0.1:${await freePort()}/b`],
      1,
      /Connection refused/,
    ],
    [["--store", withPassword("x@hunter2")], 2, /write @ as %40/],
    [["--store", withPassword("x/hunter2")], 2, /as %2F/],
    [["--store", withPassword("hunter2%zz")], 2, /bad % code/],
    [["--store", "postgresql://ada:hunter2/b"], 2, /port is not a number/],
    [["--store", "postgresql://ada@127.0.0.1:1/b&password=hunter2"], 2, /must follow a \?/],
    [["--data", withPassword("hunter2")], 2, /a URL goes with --store/],
    [[withPassword("hunter2")], 2, /unexpected argument/],
    [["--set", withPassword("hunter2")], 2, /expected KEY=VALUE/],
  ]) {
    const { status: given, stderr } = arcade("serve", "--port", "0", ...words);
    assert.match(stderr, problem);
    assert.doesNotMatch(stderr, new RegExp(`hunter2|${PASSWORD}|\n.`));
    assert.equal(given, status, stderr);
  }
});

test("export and import move worlds and travellers from SQLite to PostgreSQL and back", async (t) => {
  const server = await serve(t, "--set", "planets.bots=0");
  const bots = startBots(t, "--url", server.url, "--game", "realm", "--count", "6", "--travel");
  await until("they have travelled", () => / [1-9]\d+ crossings/.test(bots.log()));
  await bots.stop();
  await server.stop();

  const url = fresh("moved");
  const run = (...words) => {
    const { status, stdout, stderr } = arcade("store", ...words);
    assert.equal(status, 0, stderr);
    return stdout;
  };
  const [first, second, back] = ["first.jsonl", "second.jsonl", "back"].map((name) =>
    join(server.data, name),
  );
  run("export", first, "--data", server.data);
  run("import", first, "--store", url);
  run("export", second, "--store", url);
  run("import", second, "--data", back);
  const original = run("export", "--data", server.data);
  assert.equal(original.match(/"traveller":/g).length, 6);
  assert.equal(run("export", "--data", back), original);
  assert.equal(
    run("check", "--json", "--store", url),
    run("check", "--json", "--data", server.data),
  );

  const moved = await serve(t, "--store", url);
  await until("it has the realm", () => moved.log().includes("realm runs here"));
  assert.match(
    arcade("store", "import", first, "--store", url).stderr,
    /is in use by the server at/,
  );
});
