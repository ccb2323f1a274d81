// Usage: node script.test.mjs SCRIPT_PROGRAM SOLO_WASM
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const [program, soloWasm] = process.argv.slice(2);
const { seeds, alone, online } = JSON.parse(execFileSync(program));

/** Hands the page's own room what the client sent, on a clock of microseconds. Gives its hash. */
async function playInSoloWasm() {
  let now = 0;
  const module = await WebAssembly.compile(readFileSync(soloWasm));
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] = { ...imports[from], [name]: () => assert.fail(`solo.wasm called ${name}`) };
  }
  Object.assign(imports.page, { now_ms: () => (now + 0.25) / 1000, send: () => {} });
  const room = (await WebAssembly.instantiate(module, imports)).exports;
  const post = (bytes) => {
    new Uint8Array(room.memory.buffer).set(bytes, room.inbox());
    return bytes.length;
  };
  const runUntil = (end) => {
    while (now < end) now = Math.min(now + Math.round(room.update() * 1000), end);
    room.update();
  };

  room._initialize();
  post(new Uint8Array(new BigUint64Array(seeds.map(BigInt)).buffer));
  room.open();
  for (const [time, hex] of alone.sent) {
    runUntil(time);
    room.receive(post(Buffer.from(hex, "hex")));
  }
  runUntil(alone.end);
  return String(BigInt.asUintN(64, room.state_hash()));
}

test("one script of intents gives the same hash in single player and through a server", async () => {
  assert.ok(online.towers >= 4 && online.deaths >= 40, "the script plays a real game");
  assert.equal(alone.hash, online.hash);
  assert.equal(await playInSoloWasm(), online.hash);
});
