// How old the newest snapshot is, with and without loss.
import { setTimeout as sleep } from "node:timers/promises";
import { monotonicMs } from "../program.mjs";
import { agePercentile, newestDuring, tickClock } from "./arrivals.mjs";
import { losePackets, ROUND_TRIP_MS, roundTrips } from "./long_link.mjs";
import { harmTo, SNAPSHOT_MS, startMatch, TICK_MS, usesDatagrams } from "./match.mjs";

const LOSS_PERCENT = 5;
/** For congestion control to notice the loss. */
const SETTLING_MS = 3000;
const MOST_STALL_MS = 10;

async function playThrough(network, percent, seconds) {
  console.error(`age: ${seconds} s at ${percent}% loss`);
  const lost = losePackets(network, percent);
  await sleep(SETTLING_MS);
  const from = monotonicMs();
  const pings = (await roundTrips(network, seconds)).sort((a, b) => a - b);
  return { percent, from, to: monotonicMs(), roundTrip: pings[pings.length >> 1], lost: lost() };
}

function linkFigures({ percent, roundTrip, lost }) {
  const near = (target, slack) => ({ least: target - slack, most: target + slack });
  return [
    { what: "ms round trip, median ping", value: roundTrip, ...near(ROUND_TRIP_MS, 4) },
    ...Object.entries(lost).map(([way, value]) => ({
      what: `% of packets lost, ${way}`,
      value,
      ...(percent > 0 && near(percent, 1)),
    })),
  ];
}

export async function measureAge(t, network, { seconds }) {
  const match = await startMatch(t, network);
  t.after(() => losePackets(network, 0));
  const clean = await playThrough(network, 0, seconds);
  const lossy = await playThrough(network, LOSS_PERCENT, seconds);
  // So that the bots' goodbyes arrive.
  losePackets(network, 0);
  const { kinds, witness } = await match.finish();

  const timeOfTick = tickClock(witness, TICK_MS);
  const age = (kind, window, percent) => agePercentile(kind.arrivals, window, timeOfTick, percent);
  const figuresOf = (kind, window) => {
    const seen = kind.arrivals.flatMap((arrivals) => newestDuring(arrivals, window));
    const strays = seen.filter(({ transport }) => transport !== kind.transport);
    const limited = window === lossy && usesDatagrams(kind);
    return [
      { what: "ms old, median", value: age(kind, window, 50) },
      {
        what: "ms old, 99th percentile",
        value: age(kind, window, 99),
        ...(limited && { most: 1.3 * age(kind, clean, 99) + SNAPSHOT_MS }),
      },
      {
        what: "snapshots a second",
        value: (1000 * seen.length) / kind.arrivals.length / (window.to - window.from),
      },
      { what: "snapshots by another way", value: strays.length, most: 0 },
    ].map((figure) => ({ ...figure, what: `${kind.name}: ${figure.what}` }));
  };
  // A busy machine adds to every age, and so would loosen the limits.
  const calm = (window) => ({
    what: "with no link: ms old, 99th percentile",
    value: agePercentile([witness], window, timeOfTick, 99),
    most: SNAPSHOT_MS + MOST_STALL_MS,
  });
  const sections = [clean, lossy].map((window) => ({
    title: `The newest snapshot of planets at ${ROUND_TRIP_MS} ms and ${window.percent}% loss`,
    figures: [
      ...linkFigures(window),
      calm(window),
      ...kinds.flatMap((kind) => figuresOf(kind, window)),
    ],
  }));
  sections.at(-1).figures.push(...harmTo(kinds));
  return sections;
}
