// A real server's CPU with recording and explaining on, against the same with both off.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CASES } from "../cases.mjs";
import { atMost, note } from "../ledger.mjs";
import { linkOf, start, stop, totalsAt, untilJoined } from "../program.mjs";
import { cpuMs } from "../usage.mjs";
import { BAD_LINK } from "./sim.mjs";

const SERVER_CORE = 0;
const BOTS_CORE = 1;
const JOINING_SECONDS = 30;
const SETTLING_SECONDS = 5;
/** A room copies its world once in ten seconds. */
const SECONDS = 20;

const setting = (game, values) =>
  Object.entries(values).flatMap(([key, value]) => ["--set", `${game}.${key}=${value}`]);

function swarm(name) {
  const { entities, view, motion, clients, rooms } = CASES[name];
  return {
    name: `swarm, ${name}`,
    program: "swarm",
    game: "swarm",
    clients,
    rooms,
    flags: setting("swarm", { entities, view, motion, seats: clients }),
  };
}

const LOADS = [
  swarm("open"),
  swarm("medium"),
  swarm("rooms"),
  {
    name: "planets, 150 ms and 5% loss",
    program: "arcade",
    game: "planets",
    clients: 4,
    rooms: 6,
    flags: BAD_LINK,
  },
];

/**
 * This machine's speed wanders by more than what is being measured. So both servers run at once, on
 * one core, where they meet the same conditions. Gives each one's CPU for a tick.
 */
async function runPair(binaries, scratch, { program, game, clients, rooms, flags }, order) {
  const path = join(binaries, program);
  const count = clients * rooms;
  const started = [];
  try {
    const sides = [];
    for (const on of order) {
      const options = [
        ...flags,
        ...setting(game, { seed: 1 }),
        ...(on ? [] : setting(game, { memory_seconds: 0 })),
      ];
      const server = start(
        path,
        ["serve", "--port", 0, "--data", join(scratch, `${on}`), ...options],
        SERVER_CORE,
      );
      started.unshift(server);
      const url = await linkOf(server);
      const bots = start(
        path,
        [
          "bots",
          "--url",
          url,
          "--game",
          game,
          "--count",
          count,
          "--rooms",
          rooms,
          "--seconds",
          600,
        ],
        BOTS_CORE,
      );
      started.unshift(bots);
      await untilJoined(url, game, count, bots, JOINING_SECONDS);
      sides[Number(on)] = { server, url };
    }
    const sample = () =>
      Promise.all(
        sides.map(async ({ server, url }) => ({
          ticks: (await totalsAt(url, game)).ticks,
          ms: cpuMs(server.child.pid),
        })),
      );
    await sleep(SETTLING_SECONDS * 1000);
    const first = await sample();
    await sleep(SECONDS * 1000);
    return (await sample()).map(
      ({ ticks, ms }, i) => (ms - first[i].ms) / (ticks - first[i].ticks),
    );
  } finally {
    await stop(...started);
  }
}

export async function measureCpu(binaries, scratch) {
  console.log(
    "Server CPU with recording and explaining on, against off: the median of three pairs",
  );
  for (const load of LOADS) {
    const extra = [];
    for (const order of [
      [false, true],
      [true, false],
      [false, true],
    ]) {
      const [off, on] = await runPair(binaries, scratch, load, order);
      extra.push(100 * (on / off - 1));
    }
    extra.sort((a, b) => a - b);
    atMost(`% more, ${load.name}`, extra[1], 5);
    note("  from the least pair to the greatest", extra[2] - extra[0]);
  }
}
