// The cases of the swarm benchmark, and what Tandem must reach on them.

const shape = (entities, clients, view, more) => ({
  entities,
  clients,
  view,
  rooms: 1,
  motion: "straight",
  ...more,
});

/** `entities` and `clients` are per room. `view` is half the side of a view; 0 shows everything. */
export const CASES = {
  open: shape(1000, 16, 0),
  medium: shape(2000, 100, 512),
  "medium-curve": shape(2000, 100, 512, { motion: "curve" }),
  large: shape(10000, 500, 512),
  rooms: shape(50, 4, 0, { rooms: 200 }),
};

/** Ratios are against Colyseus with plain fields. */
export const TARGETS = {
  medium: { bitsAtMost: 9 },
  "medium-curve": { bitsAtMost: 16 },
  large: { cpuRatioAtLeast: 15 },
};
