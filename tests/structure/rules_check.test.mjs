import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "./tree.mjs";

const GAME = {
  "CMakeLists.txt": `cmake_minimum_required(VERSION 3.25)
    project(Toy NONE)
    include("${root}/cmake/package/RulesCheck.cmake")
    add_custom_target(toy ALL)
    _tandem_check_rules(toy server.hpp)`,
  "server.hpp": '#include <tandem/server.hpp>\n#include "rules/ship.hpp"  // not <thread>\n',
  "rules/ship.hpp": '#include <tandem/rules.hpp>\n#include <array>\n#include "../server.hpp"\n',
  "view.hpp": "#include <tandem/view.hpp>\n",
};

/** Configures GAME. `build(edits)` rewrites files, builds, and gives the errors or null. */
function toyProject(t) {
  const folder = mkdtempSync(join(tmpdir(), "tandem rules "));
  t.after(() => rmSync(folder, { recursive: true }));
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  for (const [path, text] of Object.entries(GAME)) write(path, text);
  execFileSync("cmake", ["-G", "Ninja", "-B", "build"], { cwd: folder });

  return (edits = {}) => {
    for (const [path, text] of Object.entries(edits)) {
      write(path, text);
      const later = Date.now() / 1000 + 1; // than the last build, however coarse the clock
      utimesSync(join(folder, path), later, later);
    }
    const { status, stdout } = spawnSync("cmake", ["--build", "build"], { cwd: folder });
    return status === 0 ? null : stdout.toString();
  };
}

test("rules may include the game's files, the API and pure headers", (t) => {
  assert.equal(toyProject(t)(), null);
});

for (const name of ["<tandem/view.hpp>", "<iostream>", "<chrono>", '"unistd.h"', "array"]) {
  test(`an edit that includes ${name} stops the next build`, (t) => {
    const build = toyProject(t);
    assert.equal(build(), null);
    const errors = build({ "rules/ship.hpp": `int a[2];  // [ \\\n\n # include ${name}\n` });
    assert.ok(errors?.includes(`rules/ship.hpp:3: error: rules cannot include ${name}`), errors);
    assert.notEqual(build(), null);
    assert.equal(build({ "rules/ship.hpp": GAME["rules/ship.hpp"] }), null);
  });
}

test("rules cannot reach rendering through the view", (t) => {
  const errors = toyProject(t)({ "server.hpp": '#include "view.hpp"\n' });
  assert.match(errors, /view\.hpp:1: error: rules cannot include <tandem\/view\.hpp>/);
});

test("a call to the C library's transcendentals stops the build, and names the replacement", (t) => {
  const build = toyProject(t);
  const errors = build({ "rules/ship.hpp": "// std::sin(x)\ndouble y = std::atanf (x);\n" });
  assert.match(
    errors,
    /ship\.hpp:2: error: rules cannot call the C library's atan, .*atan2\(x, 1\)/,
  );
  assert.equal(build({ "rules/ship.hpp": "double y = maths::sin(std::sqrt(x));\n" }), null);
});

test("so does one that the source does not spell out", (t) => {
  const build = toyProject(t);
  const library = GAME["CMakeLists.txt"]
    .replace("Toy NONE", "Toy CXX")
    .replace("add_custom_target(toy ALL)", "add_library(toy STATIC toy.cpp)");
  const calling = (name) => ({
    "server.hpp": `#include <cmath>\nusing namespace std;\ndouble f(double x) { return ${name}(x); }\n`,
  });
  const errors = build({
    "CMakeLists.txt": library,
    "toy.cpp": '#include "server.hpp"\n',
    ...calling("exp"),
  });
  assert.match(
    errors,
    /server\.hpp: error: rules cannot call the C library's exp, .*use maths::exp/,
  );
  assert.notEqual(build(), null);
  assert.equal(build(calling("sqrt")), null);
});
