// Figures from a client's arrivals: for each snapshot that was its newest, `ms` and `tick`.

/**
 * Gives a function for when a tick was run, from arrivals with no link in between. A server can
 * fall behind but never runs ahead, so the promptest arrival from that tick on tells it best.
 */
export function tickClock(witnessed, tickMs) {
  const origins = witnessed.map(({ ms, tick }) => ms - tick * tickMs);
  for (let i = origins.length - 2; i >= 0; i--) origins[i] = Math.min(origins[i], origins[i + 1]);
  return (tick) => {
    const next = witnessed.findIndex((arrival) => arrival.tick >= tick);
    return origins.at(next) + tick * tickMs;
  };
}

/** The snapshots that were the newest at some time in the window, each `until` the next came. */
export function newestDuring(arrivals, { from, to }) {
  if (!(arrivals[0]?.ms <= from)) throw new Error("a client was not yet playing");
  return arrivals
    .map((arrival, i) => ({ ...arrival, until: Math.min(arrivals[i + 1]?.ms ?? to, to) }))
    .filter(({ ms, until }) => until > from && ms < to);
}

export const longestGap = (arrivals, window) =>
  Math.max(...newestDuring(arrivals, window).map(({ ms, until }) => until - ms));

/** The age that the clients' newest snapshots were under for that share of the time. */
export function agePercentile(clients, window, timeOfTick, percent) {
  // Between arrivals, age grows as time does.
  const ramps = clients
    .flatMap((arrivals) => newestDuring(arrivals, window))
    .map(({ ms, until, tick }) => {
      const ran = timeOfTick(tick);
      return { low: Math.max(ms, window.from) - ran, high: until - ran };
    });
  const timeAbove = (age) =>
    ramps.reduce((sum, { low, high }) => sum + Math.max(0, high - Math.max(low, age)), 0);
  const allowed = timeAbove(-Infinity) * (1 - percent / 100);

  let [under, over] = [0, ramps.reduce((most, { high }) => Math.max(most, high), 0)];
  while (over - under > 0.01) {
    const middle = (under + over) / 2;
    if (timeAbove(middle) > allowed) under = middle;
    else over = middle;
  }
  return over;
}
