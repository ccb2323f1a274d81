// examples/sdl, in a real window, plays on examples/embedding.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { binDir, start, startDisplay, until } from "./harness.mjs";

test("a plain SDL loop plays on a server inside another program", async (t) => {
  const host = start(t, join(binDir, "clubhouse"), ["server.port=0", "duel.bots=0"]);
  const url = await until("it serves", () => /Serving at (\S+)/.exec(host.output.stdout)?.[1]);
  const env = { ...process.env, DISPLAY: await startDisplay(t), SDL_VIDEODRIVER: "x11" };
  const player = start(t, join(binDir, "duel-sdl"), [`${url}duel/?room=club`, "Ada"], env);

  await until("the host lists the player", () => {
    player.alive();
    host.child.stdin.write("scores\n");
    return host.output.stdout.includes("0\tAda in room CLUB");
  });
  // A ship alone is one row to a snapshot, and its shots are more.
  const sent = async () => (await (await fetch(`${url}state`)).json()).games.duel.totals;
  execFileSync("xdotool", ["mousemove", "800", "600", "keydown", "space"], { env });
  await until("its keys reach the server", async () => {
    const { visible_rows, snapshots } = await sent();
    return visible_rows > snapshots;
  });

  player.child.kill("SIGINT");
  assert.equal(await player.closed, 0);
  assert.equal(player.output.stdout, "You left.\n");
  host.child.stdin.end("quit\n");
  assert.equal(await host.closed, 0);
});

test("neither links Tandem's renderer", () => {
  for (const program of ["duel-sdl", "clubhouse"]) {
    const symbols = execFileSync("nm", ["--demangle", join(binDir, program)], {
      maxBuffer: 2 ** 28,
    });
    assert.ok(symbols.includes("tandem::detail::Link::"));
    assert.ok(!symbols.includes("tandem::Painter::"), program);
  }
});
