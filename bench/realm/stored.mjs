// Makes data folders that already hold many chunks, through `store export` and `store import`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { linkOf, start, stop } from "../program.mjs";
import { serve } from "./crowd.mjs";

const CELL_SPACE = 2n << 62n;
const CELL_BIAS = 1n << 30n;
const cellId = (x, y) => CELL_SPACE | ((BigInt(y) + CELL_BIAS) << 31n) | (BigInt(x) + CELL_BIAS);

/** The lines of a small world that bots have played in. */
export async function sampleWorld(program, folder) {
  const server = serve(program, folder);
  try {
    const flags = ["--url", await linkOf(server), "--game", "realm", "--count", 20, "--seconds", 2];
    await start(program, ["bots", ...flags]).closed;
  } finally {
    await stop(server);
  }
  const lines = [];
  const exporter = start(program, ["store", "export", "--data", folder]);
  for await (const line of createInterface(exporter.child.stdout)) lines.push(JSON.parse(line));
  return lines;
}

/** The sample's terrain over and over, in a part of the world that the crowd does not reach. */
function* manyChunks(sample, count) {
  const terrain = sample.flatMap(
    ({ rows }) => rows?.filter(({ table }) => table === "Chunk") ?? [],
  );
  const fields = terrain.map((row) => JSON.stringify(row.fields));
  yield `${JSON.stringify(sample[0])}\n`;
  yield `${JSON.stringify(sample.find(({ key }) => key === "world"))}\n`;
  for (let i = 0; i < count; ++i) {
    const [x, y] = [i % 1000, Math.floor(i / 1000)];
    const row = `{"table":"Chunk","id":"${cellId(x, y)}","fields":${fields[i % fields.length]}}`;
    yield `{"key":"chunk/${x},${y}","tick":0,"rows":[${row}]}\n`;
  }
  yield `${JSON.stringify({ end: true, worlds: 1, records: count + 1 })}\n`;
}

export async function fillFolder(program, folder, sample, chunks) {
  const importer = spawn(program, ["store", "import", "--data", folder], {
    stdio: ["pipe", "ignore", "pipe"],
  });
  const closed = once(importer, "close");
  const log = text(importer.stderr);
  await pipeline(Readable.from(manyChunks(sample, chunks)), importer.stdin);
  if ((await closed)[0] !== 0) throw new Error(`the import failed\n${await log}`);
}

/** From starting the process to its link: the median of nine. */
export async function startUpMs(program, folder) {
  const times = [];
  for (let i = 0; i < 9; ++i) {
    const began = performance.now();
    const server = serve(program, folder);
    await linkOf(server);
    times.push(performance.now() - began);
    await stop(server);
  }
  return times.sort((a, b) => a - b)[4];
}
