#!/usr/bin/env bash
# clean_root.sh RELEASE [play] [test]: as root, makes a minimal Debian in build/roots, and there has
# a user with sudo clone the last commit and run ./dev. With neither word it does both.
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/..")
release=$1
steps=("${@:2}")
((${#steps[@]} > 0)) || steps=(play test)
if [[ ! " ${steps[*]}" =~ ^(\ (play|test))+$ ]]; then
  echo "clean-root: the steps are play and test" >&2
  exit 2
fi
root=$checkout/build/roots/$release
port=8391
most_minutes=8

# inside COMMAND: as root. Tests make user namespaces, which a chroot would forbid. What it mounts
# and starts is gone when it ends.
inside() {
  # shellcheck disable=SC2016  # The inner shell expands these.
  unshare --mount --pid --fork --kill-child bash -euc '
    mount --bind "$0" "$0" && cd "$0"
    mount -t proc proc proc && mount --rbind /sys sys && mount --rbind /dev dev
    pivot_root . mnt && umount --lazy /mnt
    exec env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 bash -euc "$1; exit"' "$root" "$1"
}

as_user() { inside "runuser --login stranger --command '$1'"; }

make_root() {
  rm -rf --one-file-system "$root"
  mkdir -p "$root"
  debootstrap --variant=minbase --include=sudo,git,ca-certificates "$release" "$root" >/dev/null
  # It reaches the network as this machine does.
  cp --dereference /etc/resolv.conf /etc/hosts "$root/etc/"
  cp -R /usr/local/share/ca-certificates/. "$root/usr/local/share/ca-certificates/"
  # It shares this machine's ports, so a package must not start its server.
  printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
  chmod +x "$root/usr/sbin/policy-rc.d"
  echo 'stranger ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/stranger"
  git -c "safe.directory=$checkout" -C "$checkout" bundle create --quiet "$root/tandem.bundle" HEAD
  inside 'update-ca-certificates && useradd --create-home --shell /bin/bash stranger' >/dev/null
  as_user 'git -c init.defaultBranch=main -c advice.detachedHead=false clone --quiet /tandem.bundle tandem'
}

step_play() {
  # Downloads are not timed. Unpacking them is.
  # shellcheck disable=SC2016
  inside 'source /home/stranger/tandem/scripts/packages.sh && apt-get update -qq &&
    apt-get install -qq --download-only --no-install-recommends "${build_packages[@]%:*}"' >/dev/null

  local began=$SECONDS status=0
  as_user "cd tandem && ./dev play --port $port" >"$root/play.log" 2>&1 &
  local player=$!
  until grep -qs 'Serving at' "$root/play.log"; do
    kill -0 "$player" 2>/dev/null || { tail -40 "$root/play.log" && return 1; }
    sleep 1
  done
  node "$checkout/tests/package/plays.mjs" "http://127.0.0.1:$port/" planets || status=1
  local took=$((SECONDS - began))
  pkill --signal KILL --parent "$player"
  wait "$player" || true
  echo "$release: ./dev play reached a playable page in $took s; the limit is $((most_minutes * 60))"
  ((status == 0 && took <= most_minutes * 60))
}

step_test() {
  local began=$SECONDS
  as_user 'cd tandem && ./dev test' || return
  echo "$release: ./dev test passed in $((SECONDS - began)) s"
}

make_root
failed=0
for step in "${steps[@]}"; do
  case $step in
    play) step_play || failed=1 ;;
    test) step_test || failed=1 ;;
  esac
done
exit "$failed"
