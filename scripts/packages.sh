# What each ./dev command needs from Debian and npm, and how to install whatever is missing.
# shellcheck shell=bash
# shellcheck disable=SC2034  # ./dev reads the lists.

# Debian 12's default Boost is older than the server needs.
boost=libboost-dev
promtool_package=promtool
if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then
  boost=libboost1.81-dev
  promtool_package=prometheus
fi

# An entry is PACKAGE, or PACKAGE:PROGRAM where that program will do wherever it came from.
build_packages=(
  g++:g++ cmake:cmake ninja-build:ninja ccache:ccache
  "$boost" libcli11-dev libfmt-dev libspdlog-dev libssl-dev libtomlplusplus-dev nlohmann-json3-dev
  libcpp-jwt-dev libpq-dev libsqlite3-dev libusrsctp-dev prometheus-cpp-dev libjs-chart.js
  clang-19:clang++-19 lld-19:wasm-ld-19 binaryen:wasm-opt esbuild:esbuild
  wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32
)
desktop_packages=(
  pkgconf:pkg-config libsdl2-dev libgles-dev libgl1-mesa-dri libpango1.0-dev librsvg2-dev
  fonts-dejavu-core fonts-inter
)
node_packages=(nodejs:node npm:npm)
test_packages=(
  "${node_packages[@]}" "${desktop_packages[@]}" git:git libgtest-dev libgmock-dev libbox2d-dev
  xvfb:Xvfb xdotool:xdotool
  g++-aarch64-linux-gnu:aarch64-linux-gnu-g++ qemu-user:qemu-aarch64
)
browser_packages=(openssl:openssl chromium:chromium fonts-dejavu-core)
namespace_packages=(iproute2:ip nftables)
database_packages=(postgresql)
network_packages=("${namespace_packages[@]}" nginx-light firefox-esr:firefox-esr libgl1 libegl1)
slow_link_packages=("${namespace_packages[@]}" vde-switch vde-wirefilter iputils-ping:ping)
sanitizer_packages=(libclang-rt-19-dev llvm-19:llvm-symbolizer-19 xz-utils:xz)
format_packages=("${node_packages[@]}" git:git clang-format-19:clang-format-19)
# Unlike 19, this clang-tidy spends no time on the libraries' headers.
lint_packages=(clang-tidy-22:clang-tidy-22 shellcheck:shellcheck)

is_installed() {
  if [[ $1 == *:* ]]; then
    command -v "${1#*:}" >/dev/null
  else
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
  fi
}

# as_root COMMAND...
as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages ENTRY...
install_packages() {
  local entry missing=()
  for entry in "$@"; do
    if ! is_installed "$entry" && [[ " ${missing[*]} " != *" ${entry%:*} "* ]]; then
      missing+=("${entry%:*}")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  if ! command -v apt-get >/dev/null; then
    echo "dev: this is not Debian; make sure that you have the equivalents of: ${missing[*]}" >&2
    return 0
  fi
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "dev: there is no sudo; as root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
  echo "dev: installing ${missing[*]}" >&2
  # One unreachable source should not stop us: the install says if something is really missing.
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# install_promtool DIRECTORY
# Debian 12 has it only in the package of the Prometheus server, which installing would start.
install_promtool() {
  [[ ! -x $1/promtool ]] || return 0
  mkdir -p "$1"
  if command -v promtool >/dev/null; then
    ln -sf "$(command -v promtool)" "$1/promtool"
    return
  fi
  echo "dev: unpacking promtool from the package $promtool_package" >&2
  (
    cd "$1" || exit
    apt-get download -qq "$promtool_package" 2>/dev/null ||
      { as_root apt-get update -qq >&2 && apt-get download -qq "$promtool_package"; }
    dpkg-deb --fsys-tarfile "$promtool_package"_*.deb | tar -x --strip-components=3 ./usr/bin/promtool
    rm "$promtool_package"_*.deb
  )
}

# install_node_modules DIRECTORY
install_node_modules() {
  local installed=$1/node_modules/.installed-lock.json
  if cmp --silent "$1/package-lock.json" "$installed"; then return 0; fi
  echo "dev: installing the npm packages of $1/package.json" >&2
  (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
  cp "$1/package-lock.json" "$installed"
}
