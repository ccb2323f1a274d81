import assert from "node:assert/strict";
import { test } from "node:test";
import { includesOf, isTest, project, treeOf } from "./tree.mjs";

/** A module may use those that it names, and whatever they may use. */
const USES = {
  core: [],
  schema: ["core"],
  geometry: ["core"],
  sim: ["schema", "geometry"],
  link: ["core"],
  replica: ["sim", "link"],
  store: ["sim"],
  replay: ["frame"],
  explain: ["replay", "replica"],
  frame: ["sim"],
  render: ["geometry"],
  view: ["frame", "render"],
  room: ["explain", "store"],
  cluster: ["room"],
  rig: ["cluster"],
  host: ["room", "rig", "view"],
};

const moduleOf = (path) => path.match(/^engine\/(\w+)\//)?.[1];
const mayUse = (from, to) => from === to || USES[from].some((next) => mayUse(next, to));

function trespasses(tree) {
  const sources = [...tree.keys()].filter((path) => moduleOf(path) && !isTest(path));
  return sources.flatMap((path) => {
    if (!USES[moduleOf(path)]) return [`${path} is in no known module`];
    return includesOf(tree, path)
      .filter((included) => !mayUse(moduleOf(path), moduleOf(included)))
      .map((included) => `${path} includes ${included}`);
  });
}

test("each module includes only the layers below it", () => {
  assert.deepEqual(trespasses(project), []);
});

test("an include that goes up, sideways or out of the engine is found", () => {
  const tree = treeOf({
    "engine/core/include/tandem/core/bits.hpp": "#include <tandem/rules.hpp>",
    "engine/sim/include/tandem/rules.hpp": "#include <vector>\n#include <tandem/core/bits.hpp>",
    "engine/render/src/canvas.cpp": '#include "../../link/src/acks.hpp"',
    "engine/link/src/acks.hpp": '#include "../../../examples/toy/rules.hpp"',
    "engine/extra/src/extra.cpp": "",
    "examples/toy/rules.hpp": "",
  });
  assert.deepEqual(trespasses(tree), [
    "engine/core/include/tandem/core/bits.hpp includes engine/sim/include/tandem/rules.hpp",
    "engine/render/src/canvas.cpp includes engine/link/src/acks.hpp",
    "engine/link/src/acks.hpp includes examples/toy/rules.hpp",
    "engine/extra/src/extra.cpp is in no known module",
  ]);
});
