// How long play stops when the network changes under a client.
import { setTimeout as sleep } from "node:timers/promises";
import { monotonicMs } from "../program.mjs";
import { longestGap, newestDuring } from "./arrivals.mjs";
import { ROUND_TRIP_MS } from "./long_link.mjs";
import { harmTo, startMatch, usesDatagrams } from "./match.mjs";

const REPEATS = 3;
const LONGEST_GAP_MS = 1000;
const BLOCKED_MS = 3000;
/** Clients back off from faults that come closer together, on purpose. */
const CALM_MS = 7000;

/** Each is over when the network is whole again. */
const FAULTS = [
  {
    name: `UDP blocked for ${BLOCKED_MS / 1000} s`,
    concerns: usesDatagrams,
    async cause(network) {
      network.blockUdp();
      await sleep(BLOCKED_MS);
      network.unblockUdp();
    },
  },
  {
    name: "A new client address",
    concerns: () => true,
    cause: (network) => network.changeClientAddress(),
  },
];

async function suffer(match, network, fault) {
  const from = monotonicMs();
  await fault.cause(network);
  const over = monotonicMs();
  await match.playOn((kind) => kind.transport);
  await sleep(CALM_MS);
  return { from, over, to: monotonicMs() };
}

/** From the end of the fault until the client is on its own transport for good. */
function timeToReturn(arrivals, window, transport) {
  const seen = newestDuring(arrivals, window);
  const lastAway = seen.findLast(
    ({ ms, transport: used }) => used !== transport || ms < window.over,
  );
  return lastAway.until - window.over;
}

function figuresOf(kind, windows) {
  const worst = (measure) =>
    Math.max(...windows.flatMap((window) => kind.arrivals.map((own) => measure(own, window))));
  const gap = { what: `${kind.name}: ms, longest gap`, value: worst(longestGap) };
  const back = {
    what: `${kind.name}: ms until back on datagrams`,
    value: worst((own, window) => timeToReturn(own, window, kind.transport)),
  };
  return [{ ...gap, most: LONGEST_GAP_MS }, ...(usesDatagrams(kind) ? [back] : [])];
}

export async function measureInterruptions(t, network) {
  const match = await startMatch(t, network);
  const windows = FAULTS.map(() => []);
  for (const [i, fault] of FAULTS.entries()) {
    for (let repeat = 1; repeat <= REPEATS; repeat++) {
      console.error(`interruptions: ${fault.name}, ${repeat} of ${REPEATS}`);
      windows[i].push(await suffer(match, network, fault));
    }
  }
  const { kinds } = await match.finish();
  const sections = FAULTS.map((fault, i) => ({
    title: `${fault.name} in planets at ${ROUND_TRIP_MS} ms, the worst of ${REPEATS} times`,
    figures: kinds.filter(fault.concerns).flatMap((kind) => figuresOf(kind, windows[i])),
  }));
  sections.at(-1).figures.push(...harmTo(kinds));
  return sections;
}
