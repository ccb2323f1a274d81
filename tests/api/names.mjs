// Lists what the public headers declare, as clang sees it.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

/** The headers directly in tandem/ of those include folders. */
export const publicHeaders = (folders) =>
  folders
    .flatMap((folder) => readdirSync(join(folder, "tandem")))
    .filter((name) => name.endsWith(".hpp"))
    .sort();

const NAMED = /^(CXXRecord|Enum|EnumConstant|Field|CXXMethod|Function|Var|TypeAlias|Concept)Decl$/;
const TEMPLATE = /^(Class|Function|Var|TypeAlias)TemplateDecl$/;

/** A template stands for what it declares, which comes before its instantiations. */
const plain = (node) =>
  TEMPLATE.test(node.kind) ? node.inner.find(({ kind }) => NAMED.test(kind)) : node;

function* publicMembersOf(record) {
  let open = record.tagUsed !== "class";
  for (const member of record.inner ?? []) {
    if (member.kind === "AccessSpecDecl") open = member.access === "public";
    else if (open) yield member;
  }
}

function* namesIn(nodes, scope, hidden) {
  for (const node of [...nodes].map(plain)) {
    if (!node?.name || node.isImplicit || node.parentDeclContextId) continue;
    if (node.kind === "NamespaceDecl" && node.name !== "detail") {
      yield* namesIn(node.inner ?? [], `${scope}${node.name}::`, hidden);
    }
    if (!NAMED.test(node.kind) || /^(operator\W|tandem_)/.test(node.name)) continue;
    yield scope + node.name;
    const within = `${scope}${node.name}::`;
    if (node.kind === "EnumDecl") yield* namesIn(node.inner ?? [], within, hidden);
    if (node.kind !== "CXXRecordDecl" && node.kind !== "TypeAliasDecl") continue;
    if (node.kind === "CXXRecordDecl") yield* namesIn(publicMembersOf(node), within, hidden);
    // What it inherits from detail, or is an alias of, is as public as it is.
    const bases = node.bases?.filter(({ access }) => access === "public") ?? [];
    for (const { type } of node.kind === "TypeAliasDecl" && !scope ? [node] : bases) {
      const base = hidden.get(/^detail::(\w+)/.exec(type.qualType)?.[1]);
      if (base) yield* namesIn(publicMembersOf(base), within, hidden);
    }
  }
}

/** Such as "Box::centre", and "ui::hint". Operators and constructors are left out. */
export function publicNames(source, flags) {
  const options = ["-std=c++20", "-fsyntax-only", "-xc++", ...flags];
  const dump = execFileSync(
    "clang++-19",
    [...options, "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=tandem", "-"],
    { input: source, maxBuffer: 2 ** 30, encoding: "latin1" },
  );
  const inTandem = dump
    .split(/^(?=\{$)/m)
    .map((text) => JSON.parse(text))
    .filter(({ kind, name }) => kind === "NamespaceDecl" && name === "tandem")
    .flatMap(({ inner }) => inner ?? []);
  const hidden = inTandem
    .filter(({ name }) => name === "detail")
    .flatMap(({ inner }) => inner ?? [])
    .map(plain)
    .filter((node) => node?.completeDefinition);
  return [...new Set(namesIn(inTandem, "", new Map(hidden.map((node) => [node.name, node]))))];
}
