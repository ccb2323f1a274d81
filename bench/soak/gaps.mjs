const BUCKETS_PER_MS = 10;
const LONGEST_MS = 10_000;

/** A histogram, for each game, of the time between two snapshots. */
export class Gaps {
  #counts = new Map();

  add(game, ms) {
    if (!this.#counts.has(game))
      this.#counts.set(game, new Uint32Array(LONGEST_MS * BUCKETS_PER_MS));
    const counts = this.#counts.get(game);
    ++counts[Math.min(Math.floor(ms * BUCKETS_PER_MS), counts.length - 1)];
  }

  /** In ms. Undefined for a game that has had no gap. */
  percentile(game, share) {
    const counts = this.#counts.get(game) ?? [];
    let left = share * counts.reduce((sum, count) => sum + count, 0);
    for (const [bucket, count] of counts.entries()) {
      left -= count;
      if (left <= 0) return (bucket + 1) / BUCKETS_PER_MS;
    }
  }
}
