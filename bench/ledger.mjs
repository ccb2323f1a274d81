// Prints figures as figures.hpp does. One that misses its limit fails the program.

const line = (what, value) => `${what.padEnd(46)} ${value.toFixed(2).padStart(9)}`;

function judge(holds, what, value, limit) {
  console.log(`${holds ? "holds" : "FAILS"}  ${line(what, value)}   ${limit}`);
  if (!holds) process.exitCode = 1;
}

export const note = (what, value) => console.log(`       ${line(what, value)}`);
export const atMost = (what, value, limit) =>
  judge(value <= limit, what, value, `at most ${+limit.toFixed(2)}`);
export const atLeast = (what, value, limit) =>
  judge(value >= limit, what, value, `at least ${+limit.toFixed(2)}`);
