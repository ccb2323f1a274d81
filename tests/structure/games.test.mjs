import assert from "node:assert/strict";
import { test } from "node:test";
import { isTest, project } from "./tree.mjs";

// bench/speed holds no game: it times the engine's own parts.
const gameOf = (path) =>
  path.match(/^(?:examples|games|bench|starter)\/(?!speed\/)(\w+)\/.*\.[ch]pp$/)?.[1];
const shipped = [...project].filter(([path]) => !isTest(path));

function linesMatching(files, pattern) {
  assert.notEqual(files.length, 0);
  return files.flatMap(([path, text]) =>
    text
      .split("\n")
      .flatMap((line, i) => (pattern.test(line) ? [`${path}:${i + 1}: ${line}`] : [])),
  );
}

test("the engine names no game", () => {
  const withRules = [...project.keys()].filter((path) => path.endsWith("/rules.hpp"));
  const games = new Set(withRules.map(gameOf).filter(Boolean));
  games.delete("game");
  assert.ok(games.has("duel"));
  const engine = shipped.filter(([path]) => /^(engine|cmake)\//.test(path));
  // Weights and heights are not eights.
  assert.deepEqual(
    linesMatching(engine, new RegExp(`(?<![wh])(${[...games].join("|")})`, "i")),
    [],
  );
});

test("games use only the public API", () => {
  // A benchmark's main.cpp is no game, but times one.
  const games = shipped.filter(([path]) => gameOf(path) && !/^bench\/.*main.cpp$/.test(path));
  assert.deepEqual(linesMatching(games, /\bdetail::|namespace.*\bdetail\b|<tandem\/\w+\//), []);
});

for (const [game, most] of Object.entries({ duel: 120, hockey: 299 })) {
  test(`${game} is at most ${most} formatted lines, tests aside`, () => {
    const files = shipped.filter(([path]) => gameOf(path) === game && !path.endsWith("/test.cpp"));
    assert.deepEqual(linesMatching(files, /clang-format off/), []);
    const lines = files.reduce((sum, [, text]) => sum + text.trimEnd().split("\n").length, 0);
    assert.ok(lines <= most, `it has ${lines}`);
  });
}
