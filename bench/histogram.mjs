/** Of the ticks between two readings of the histogram: the upper edge of that one's bucket. */
export function percentile(before, after, share) {
  const earlier = new Map(before);
  const buckets = after.map(([ms, count]) => [ms, count - (earlier.get(ms) ?? 0)]);
  let left = share * buckets.reduce((sum, [, count]) => sum + count, 0);
  for (const [ms, count] of buckets) {
    left -= count;
    if (left <= 0) return ms;
  }
  return Number.NaN;
}
