// A source tree as a Map from relative path to text, and the includes between its files.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

const SOURCE = /\.(cpp|hpp|inc|in|ts|css|html|glsl|md|txt|cmake|service)$/;
const NOT_OURS = /^(\.|build|node_modules$)/;

function* read(folder) {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      if (!NOT_OURS.test(entry.name)) yield* read(path);
    } else if (SOURCE.test(path)) {
      yield [path, readFileSync(join(root, path), "utf8")];
    }
  }
}

export const project = new Map(read("."));

export const treeOf = (files) => new Map(Object.entries(files));

export const isTest = (path) => /(^|\/)tests\/|_test\.cpp$/.test(path);

/** The files of `tree` that `path` includes: by a relative path, or from an `include` folder. */
export function includesOf(tree, path) {
  const names = [...tree.get(path).matchAll(/^\s*#\s*include\s*[<"](.+?)[>"]/gm)].map((m) => m[1]);
  return names.flatMap((name) => {
    const beside = join(dirname(path), name);
    if (tree.has(beside)) return [beside];
    return [...tree.keys()].filter((other) => other.endsWith(`/include/${name}`));
  });
}
