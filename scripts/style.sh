#!/usr/bin/env bash
# style.sh check|fix [paths]: runs the linters, or the formatters, on the paths or on everything.
set -euo pipefail

mode=$1
shift
root=$(realpath "$(dirname "$0")/..")
paths=("$root")
if (($# > 0)); then
  resolved=$(realpath --canonicalize-existing -- "$@")
  mapfile -t paths <<<"$resolved"
fi
cd "$root"

cpp=() web=() shell=()
while IFS= read -r -d '' file; do
  [[ -f $file ]] || continue
  case $file in
    *.cpp | *.hpp) cpp+=("$file") ;;
    *.ts | *.mjs | *.js | *.json | *.css | *.html) web+=("$file") ;;
    *.sh | dev | .ci/run | starter/tandem | starter/game/dev) shell+=("$file") ;;
  esac
done < <(git ls-files -z --cached --others --exclude-standard -- "${paths[@]}")
wait $!

failed=()

# run NAME COMMAND...: carries on after a failure, so that one pass shows every problem.
run() {
  echo "== $1"
  "${@:2}" || failed+=("$1")
}

biome() { npx --no-install biome "$@" --no-errors-on-unmatched "${web[@]}"; }

if [[ $mode == fix ]]; then
  if ((${#cpp[@]})); then run clang-format clang-format-19 -i "${cpp[@]}"; fi
  if ((${#web[@]})); then run Biome biome check --write --linter-enabled=false; fi
else
  if ((${#shell[@]})); then run shellcheck shellcheck --external-sources "${shell[@]}"; fi
  if ((${#web[@]})); then
    run Biome biome check --error-on-warnings
    run tsc npx --no-install tsc
  fi
  if ((${#cpp[@]})); then
    run clang-format clang-format-19 --dry-run --Werror "${cpp[@]}"
    run clang-tidy node scripts/tidy.mjs "${cpp[@]}"
  fi
fi

if ((${#failed[@]})); then
  echo "Failed: ${failed[*]}" >&2
  exit 1
fi
