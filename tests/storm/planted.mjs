// Plants one bug at a time in a copy of an engine source, links the arcade with it, and runs storms
// until the checker whose job it is has caught it.
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { storm } from "./storm.mjs";

const MOST_SEEDS = 300;

const BUGS = [
  {
    what: "a client keeps a bulk row that has left its view",
    checker: "views",
    file: "engine/replica/src/server/bulk_sender.cpp",
    right: "if (!in_view || row_at(row.place).destroyed >= 0)",
    wrong: "if (in_view && row_at(row.place).destroyed >= 0)",
  },
  {
    what: "a game's filter is skipped at one snapshot in three",
    checker: "secrets",
    file: "engine/replica/src/server/selector.cpp",
    right: "= server_->filters[table.index])",
    wrong: "= world.tick % 3 == 0 ? nullptr : server_->filters[table.index])",
  },
  {
    what: "a fragment that comes again is taken for the next",
    checker: "commands",
    file: "engine/link/src/reliable.cpp",
    right: "const std::int64_t place = number++ - next_number_;",
    wrong:
      "const std::int64_t place = std::max<std::int64_t>(number++ - next_number_, max_bytes_ < 99999 ? 0 : -1);",
  },
  {
    what: "a failed save is taken for a good one",
    checker: "stock",
    file: "engine/store/src/keeper.cpp",
    right: "++stats_.failed_saves;\n      continue;",
    wrong: "++stats_.failed_saves;",
  },
  {
    what: "a handoff whose answer was lost is done twice",
    checker: "stock",
    file: "engine/store/format/src/travellers.cpp",
    right: "  note_done(entry, crossing);\n",
    wrong: "  if (crossing.id == 0) note_done(entry, crossing);\n",
  },
  {
    what: "the hold of a client that dropped in silence never runs out",
    checker: "memory",
    file: "engine/room/src/member.cpp",
    right: "now - disconnected_ >= options.hold;",
    wrong: "now - disconnected_ >= options.hold && !silent_;",
  },
];

function linkWith(build, scratch, { file, right, wrong }) {
  const commands = JSON.parse(readFileSync(join(build, "compile_commands.json"), "utf8"));
  const original = fileURLToPath(new URL(`../../${file}`, import.meta.url));
  const source = readFileSync(original, "utf8");
  if (source.split(right).length !== 2) throw new Error(`${file} no longer has: ${right}`);
  const names = ["bug.cpp", "unit.cpp", "unit.o", "arcade"];
  const [copy, unit, object, program] = names.map((name) => join(scratch, name));
  writeFileSync(copy, source.replace(right, wrong));

  // The build compiles the file through a source that includes it and its neighbours.
  const entry = commands.find(
    (each) => each.file.includes("/Unity/") && readFileSync(each.file, "utf8").includes(original),
  );
  writeFileSync(unit, readFileSync(entry.file, "utf8").replace(original, copy));
  const flags = entry.command.replace(/ -o .*/, "");
  execSync(`${flags} -w -iquote "${dirname(original)}" -o "${object}" -c "${unit}"`, {
    cwd: build,
  });

  // An object that comes before the libraries takes the place of theirs.
  const steps = execFileSync("ninja", ["-t", "commands", "-s", "bin/arcade"], {
    cwd: build,
    encoding: "utf8",
  });
  execSync(steps.replace("-o bin/arcade", `"${object}" -o "${program}"`), { cwd: build });
  return program;
}

async function firstCatch(program, checker) {
  for (let seed = 1; seed <= MOST_SEEDS; ++seed) {
    const [failure] = (await storm(program, seed, 1, 20, "ignore")).failures;
    if (failure?.checker === checker) return `seed ${seed}, ${checker}: ${failure.problem}`;
  }
}

export async function catchPlantedBugs(build) {
  const scratch = mkdtempSync(join(tmpdir(), "tandem-storm-"));
  let all = true;
  try {
    for (const bug of BUGS) {
      const caught = await firstCatch(linkWith(build, scratch, bug), bug.checker);
      console.log(`${bug.what}\n  ${caught ?? `NOT CAUGHT in ${MOST_SEEDS} seeds`}`);
      all &&= caught !== undefined;
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
  return all;
}
