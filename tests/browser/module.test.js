// The ES module: on the game of tests/api, which has every kind of field, and under PixiJS.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch, openPage, serveProgram, tablesOf, until } from "./harness.js";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** A page with `connect`, and `frames(client, look)`, which waits until `look` gives something. */
async function openModule(t, server) {
  const page = await openPage(t, browser);
  await page.goto(`${server.url}healthz`);
  await page.evaluate(async () => {
    window.connect = (await import("/fair/tandem.js")).connect;
    window.frames = async (client, look) => {
      for (let i = 0; i < 6000; ++i) {
        const found = look(client.frame());
        if (found) return found;
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      throw new Error(`Gave up on ${look}`);
    };
  });
  return page;
}

test("every kind of field goes to the server and back", async (t) => {
  const page = await openModule(t, await serveProgram(t, "fairground"));
  const [full, blank, errors] = await page.evaluate(async () => {
    const client = await connect();
    const echo = (sampler) => {
      client.send("Sampler", sampler);
      return frames(client, (frame) => frame.events("Sampler")[0]);
    };
    const mistakes = [
      ["Sample", {}],
      ["Sampler", { mood: "sad" }],
      ["Sampler", { place: { y: "2" } }],
    ];
    return [
      await echo({
        flag: true,
        id: 0xc0000000_80000001n,
        player: 3,
        whole: 1000,
        real: -0.254,
        angle: -Math.PI / 2,
        timer: 1.5,
        counter: 9,
        mood: "cross",
        place: { x: 1, y: -2.5, z: 99 },
        turn: { w: 0, x: 1, y: 0, z: 0 },
        digits: [1, 2, 3],
        path: [{ x: 4, y: 5 }, { x: 6 }],
        word: "ÅÄÖÜÉ",
        hidden: 12,
      }),
      await echo({}),
      mistakes.map((mistake) => {
        try {
          return client.send(...mistake);
        } catch ({ message }) {
          return message;
        }
      }),
    ];
  });
  assert.deepEqual(full, {
    flag: true,
    id: 0xc0000000_80000001n,
    player: 3,
    whole: 300,
    real: -0.25,
    angle: 1.5 * Math.PI,
    timer: 1.5,
    counter: 1,
    mood: "cross",
    place: { x: 1, y: -2.5, z: 9 },
    turn: { w: 0, x: 1, y: 0, z: 0 },
    digits: [1, 2, 3],
    path: [
      { x: 4, y: 5 },
      { x: 6, y: 0 },
    ],
    word: "ÅÄÖÜ",
    hidden: 12,
  });
  assert.deepEqual([blank.whole, blank.turn.w, blank.path, blank.word], [7, 1, [], ""]);
  assert.deepEqual(errors, [
    "There is no Sample among these: Hop, Go, Sampler",
    "Sampler.mood: expected one of calm, merry, cross",
    "Sampler.place.y: expected a number",
  ]);
});

test("its own rows are predicted, others interpolated, and differences listed", async (t) => {
  const server = await serveProgram(t, "fairground", "--rtt", "600");
  const page = await openModule(t, server);
  const seen = await page.evaluate(async () => {
    const client = await connect({ name: "Ada" });
    const place = (frame) => frame.find("Visitor", frame.me)?.pos;
    await frames(client, (frame) => place(frame) && client.stats().checked > 1);

    // The server cannot have heard of a step that the client has not yet sent.
    let samples = 0;
    client.play(() => {
      ++samples;
      return { move: { x: 1, y: 0 }, toss: true };
    });
    const ball = await frames(client, (frame) => frame.appeared("Ball")[0]);
    const step = await frames(client, (frame) =>
      frame.changed("Visitor").find((it) => it.now.pos.x > it.was.pos.x),
    );
    const samplesBeforeMoving = samples;
    const gone = await frames(client, (frame) => frame.vanished("Ball")[0]);

    const snapshots = client.stats().snapshots;
    const heights = new Set();
    await frames(client, (frame) => heights.add(frame.all("Kite")[0].row.pos.y).size > 40);
    const old = client.frame();
    client.frame();
    const stale = await Promise.resolve()
      .then(() => old.all("Stall"))
      .catch(({ message }) => message);
    const isMine = step.owner === old.me && ball.owner === old.me;
    return {
      isMine,
      how: ball.how,
      why: gone.why,
      samplesBeforeMoving,
      stale,
      snapshots: client.stats().snapshots - snapshots,
      stats: client.stats(),
    };
  });
  assert.deepEqual([seen.isMine, seen.how, seen.why], [true, "spawned", "destroyed"]);
  assert.ok(seen.samplesBeforeMoving < 18, "a round trip is 18 samples");
  assert.ok(seen.snapshots < 40, "it has shown more places than it was sent");
  assert.match(seen.stale, /This frame is over/);
  assert.deepEqual([seen.stats.mismatches, seen.stats.transport], [0, "rtc"]);
});

test("a token is the same player, a portal leads on, and a refusal rejects", async (t) => {
  const page = await openModule(t, await serveProgram(t, "fairground"));
  const token = "1g000102030405060708090a0b0c0d0eff";
  const seen = await page.evaluate(async (token) => {
    const first = await connect({ token, datagrams: false });
    const second = await connect({ token });
    const displaced = await first.ended;
    await frames(second, (frame) => frame.find("Purse", frame.me));
    second.send("Go", { to: "annex" });
    const traveller = await connect({ url: (await second.ended).destination });
    const greeting = await frames(traveller, (frame) => frame.events("Greeting")[0]);
    const coins = await frames(traveller, (frame) => frame.find("Purse", frame.me)?.coins);
    traveller.leave();
    const refusal = await connect({ url: "/fair?join=NOWHERE" }).catch(({ ending }) => ending);
    return [
      second.token,
      displaced.ending,
      greeting.words,
      coins,
      (await traveller.ended).ending,
      traveller.status,
      refusal,
    ];
  }, token);
  assert.deepEqual(seen, [
    token,
    "dismissed",
    "Welcome to the annex",
    5,
    "left",
    "closed",
    "no_such_room",
  ]);
});

test("a game with an outside plays in our page, but not alone", async (t) => {
  const server = await serveProgram(t, "fairground");
  const page = await openPage(t, browser, { viewport: { width: 400, height: 700 } });
  await page.goto(`${server.url}fair/`);
  await page.locator("#online").waitFor();
  assert.equal(await page.locator("#alone").isVisible(), false);
  assert.equal((await fetch(`${server.url}fair/solo.wasm`)).status, 404);
});

test("PixiJS draws duel, and its keys fly the ship", async (t) => {
  const server = await serveProgram(t, "duel-pixi", "--set", "duel-pixi.bots=0");
  const page = await openPage(t, browser, { viewport: { width: 300, height: 300 } });
  await page.goto(`${server.url}duel-pixi/?name=Ada`);
  await page.getByText("WASD to fly").waitFor();
  const room = await page.evaluate(() => window.tandem.room);
  const picture = await page.screenshot();
  for (const key of "ds") await page.keyboard.down(key);
  await until("the ship is in the corner", async () => {
    const [ship] = (await tablesOf(server, "duel-pixi", room)).Ship;
    return JSON.stringify(ship).includes('"pos":{"x":512,"y":512}');
  });
  assert.notDeepEqual(await page.screenshot(), picture);
});
