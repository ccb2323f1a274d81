#!/usr/bin/env bash
# prepare.sh BUILD FOLDER: builds games in FOLDER, outside the checkout, as a stranger would.
# package.test.js then plays them.
set -euxo pipefail

root=$(realpath "$(dirname "$0")/../..")
build=$1
cd "$2"

cpack --config "$build/CPackConfig.cmake" -B "$PWD/deb"
dpkg-deb --extract deb/*.deb unpacked
tandem=$PWD/unpacked/usr/bin/tandem

# From the package.
"$tandem" new "my games/Gems"
"my games/Gems/dev" test
"my games/Gems/dev" run --version
"my games/Gems/dev" build -DTANDEM_POSTGRESQL=OFF -DTANDEM_WEBRTC=OFF

# From a git URL, which has the checkout as it now is.
mkdir origin
git -C "$root" ls-files -z --cached --others --exclude-standard |
  tar --create --directory "$root" --null --ignore-failed-read --files-from - |
  tar --extract --directory origin
git -C origin init --quiet --initial-branch main
git -C origin add --all
git -C origin -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false \
  commit --quiet --message test

"$tandem" new fetched
sed -i -e 's/ COVER / MODULE COVER /' \
  -e "/^find_package(Tandem/{r $root/tests/package/fetch.cmake" -e 'd}' fetched/CMakeLists.txt
# As on a machine that has none of the optional libraries.
cmake -S fetched -B fetched/build -G Ninja -DTANDEM_QUICK=ON \
  "-DTANDEM_URL=file://$PWD/origin" -DTANDEM_TAG=main -DTANDEM_WEBRTC=OFF \
  -DCMAKE_DISABLE_FIND_PACKAGE_PostgreSQL=ON -DPKG_CONFIG_EXECUTABLE=/bin/false
cmake --build fetched/build --parallel "$(nproc)" --target fetched
