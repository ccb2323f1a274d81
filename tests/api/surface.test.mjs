// The public headers, the manual's list of names and the program in this folder must agree.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { project, root } from "../structure/tree.mjs";
import { publicHeaders, publicNames } from "./names.mjs";

/** How the templates talk to each other. docs/api.md says that these are not promised. */
const PLUMBING = new RegExp(
  [
    "^Tables?::",
    "::(Iterator|Nearby|Seen)\\b",
    "::(table_of|event_type|allows_snapshot_rate)$",
    "^Game::(SharedRules|CommandTypes|EventTypes)$",
    "^Server::(ServerRules|seats|saves)$",
    "^Authority::Secrets$",
    "^NoOptions$",
  ].join("|"),
);

const folders = [...project.keys()].flatMap(
  (path) => /^engine\/.*\/include(?=\/)/.exec(path) ?? [],
);
const absolute = [...new Set(folders)].map((folder) => join(root, folder));
const flags = absolute.map((folder) => `-I${folder}`);
const headers = publicHeaders(absolute);
const including = (names) => names.map((name) => `#include <tandem/${name}>\n`).join("");
const names = publicNames(including(headers), flags).filter((name) => !PLUMBING.test(name));

function missingFrom(text, wanted) {
  const words = new Set(text.match(/\w+/g));
  return wanted.filter((name) => !words.has(name.split("::").at(-1)));
}

test("there are six public headers, and each compiles alone without a warning", () => {
  assert.deepEqual(headers, [
    "client.hpp",
    "embed.hpp",
    "rig.hpp",
    "rules.hpp",
    "server.hpp",
    "view.hpp",
  ]);
  const options = [
    "-std=c++20",
    "-fsyntax-only",
    "-Wall",
    "-Wextra",
    "-Werror",
    "-Wno-missing-field-initializers",
    "-xc++",
    "-",
  ];
  for (const header of headers) {
    const input = including([header]);
    const { status, stderr } = spawnSync(process.env.CXX ?? "g++", [...flags, ...options], {
      input,
    });
    assert.equal(status, 0, `${header}: ${stderr}`);
  }
});

test("the list has members, inherited ones too, and nothing that is private", () => {
  for (const name of ["Box::centre", "StepOf::broadcast", "ui::Feed::add", "Key::tab"])
    assert.ok(names.includes(name), name);
  assert.deepEqual(
    names.filter((name) => /detail|_$|^Room$|Shape::add/.test(name)),
    [],
  );
});

test("the program in this folder uses every public name, and no other", () => {
  const code = [...project]
    .filter(([path]) => /^tests\/api\/.*pp$/.test(path))
    .map(([, text]) => text.replace(/\/\/.*|(?<!#include )"(\\.|[^"\\\n])*"/g, ""))
    .join("\n");
  assert.deepEqual(missingFrom(code, names), []);
  assert.doesNotMatch(code, /\bdetail\b|<tandem\/\w+\//);
});

test("the manual lists every public name", () => {
  const quoted = project
    .get("docs/api.md")
    .match(/`[^`\n]+`/g)
    .join(" ");
  const listed = names.filter((name) => !/^Key::([a-z]|digit\d)$/.test(name));
  assert.deepEqual(missingFrom(quoted, listed), []);
});
