import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { includesOf, project, root, treeOf } from "./tree.mjs";

/** The C++ files that a CMakeLists.txt names, and all that those include. */
function compiledFiles(tree) {
  const files = new Set();
  for (const [path, text] of tree) {
    if (!path.endsWith("CMakeLists.txt")) continue;
    for (const [, name] of text.matchAll(/(?:\$\{\w+\}\/)?([\w./-]+\.[ch]pp)\b/g)) {
      const file = [join(dirname(path), name), name].find((candidate) => tree.has(candidate));
      if (file) files.add(file);
    }
  }
  for (const file of files) for (const included of includesOf(tree, file)) files.add(included);
  return [...files];
}

/** Whether `quote` is a run of whole lines of `source`, which may all be indented further. */
function isQuoted(quote, source) {
  return source.some((first, start) => {
    const indent = first.slice(0, first.length - quote[0].length);
    return (
      !indent.trim() && quote.every((line, i) => source[start + i] === (line && indent + line))
    );
  });
}

const pagesOf = (tree) => [...tree].filter(([path]) => /^(README|docs\/.*)\.md$/.test(path));

function inventedBlocks(tree) {
  const others = [...tree.keys()].filter((path) =>
    /(\.ts|\.cmake|CMakeLists.txt|\.service)$/.test(path),
  );
  const sources = [...compiledFiles(tree), ...others].map((file) => tree.get(file).split("\n"));
  return pagesOf(tree).flatMap(([path, text]) =>
    [...text.matchAll(/^( *)```(?:cpp|c\+\+|ts|cmake|ini)\n(.*?)\n *```/gms)]
      .map(([, indent, code]) => code.split("\n").map((line) => line.slice(indent.length)))
      .filter((quote) => !sources.some((source) => isQuoted(quote, source)))
      .map((quote) => `${path}: ${quote[0]}`),
  );
}

test("every block of code in the docs is quoted from a file that is built", () => {
  assert.deepEqual(inventedBlocks(project), []);
});

test("a block that has drifted, or whose file nobody compiles, is found", () => {
  const block = (code) => `\`\`\`cpp\n${code}\n\`\`\`\n`;
  const tree = treeOf({
    "toy/CMakeLists.txt": "add_executable(toy main.cpp)",
    "toy/main.cpp": '#include "ship.hpp"',
    "toy/ship.hpp": "struct Ship {\n  int hp;\n\n  int score;\n};",
    "toy/unused.hpp": "int unused;",
    "README.md": block("int hp;\n\nint score;") + block("struct Ship {\n  int health;"),
    "docs/page.md": block("int unused;") + block("hp;"),
  });
  assert.deepEqual(inventedBlocks(tree), [
    "README.md: struct Ship {",
    "docs/page.md: int unused;",
    "docs/page.md: hp;",
  ]);
});

function deadLinks(tree) {
  const anchorsIn = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  return pagesOf(tree).flatMap(([path, text]) =>
    [...text.matchAll(/(?:\]\(|src=")(?!https?:)([^)"#\s]*)(?:#([^)]*))?[)"]/g)]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        if (!anchor) return !tree.has(target) && !existsSync(join(root, target));
        return !anchorsIn(tree.get(target) ?? "").includes(anchor);
      })
      .map(([link]) => `${path}: ${link}`),
  );
}

test("every link in the docs leads somewhere, and the README lists every page", () => {
  assert.deepEqual(deadLinks(project), []);
  const unlisted = pagesOf(project)
    .map(([path]) => path)
    .filter((path) => !project.get("README.md").includes(`(${path})`));
  assert.deepEqual(unlisted, ["README.md"]);
  const tree = treeOf({ "README.md": "# Top\n[a](#top) [b](#side) [c](docs/none.md)" });
  assert.deepEqual(deadLinks(tree), ["README.md: ](#side)", "README.md: ](docs/none.md)"]);
});
