/** Below any display's cap, so that only a picture that is too costly gets here. */
const LONG_FRAME_MS = 40;
/** Long enough for the lighting to have lowered its own resolution first. */
const PATIENCE_MS = 4000;
/** A longer frame is a stall, or a hidden tab. */
const STALL_MS = 1000;

/** Takes pixels away from a picture that stays too slow, down to one for each point. */
export class Relief {
  private ceiling = Number.POSITIVE_INFINITY;
  private slowMs = 0;
  private previous = 0;

  /** Call it on each frame with the density that is wanted. Gives the one to draw at. */
  density(wanted: number, now: number): number {
    const took = now - this.previous;
    this.previous = now;
    if (took < STALL_MS)
      this.slowMs = Math.max(this.slowMs + (took > LONG_FRAME_MS ? took : -took), 0);
    if (this.slowMs > PATIENCE_MS) {
      this.slowMs = 0;
      this.ceiling = Math.max(Math.min(wanted, this.ceiling) * 0.75, 1);
    }
    return Math.min(wanted, this.ceiling);
  }
}
