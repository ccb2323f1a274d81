cmake_minimum_required(VERSION 3.25)
project(duel-pixi CXX)
find_package(Tandem 1 REQUIRED)

find_program(ESBUILD esbuild)
if(NOT ESBUILD OR NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/pixi.js)
  message(FATAL_ERROR "This example needs the package esbuild, and `npm ci` in ${PROJECT_SOURCE_DIR}")
endif()
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/main.js
  COMMAND ${ESBUILD} ${PROJECT_SOURCE_DIR}/main.ts --bundle --minify --format=esm --log-level=warning
          --external:./tandem.js --outfile=${PROJECT_BINARY_DIR}/main.js
  DEPENDS main.ts
  VERBATIM)

tandem_game(duel-pixi TITLE "Duel in PixiJS" COVER ../duel/cover.svg
            SERVER ../duel/server.hpp duel::DuelServer
            PAGE index.html ${PROJECT_BINARY_DIR}/main.js)

# For an editor, or for `tsc -p`: it finds ./tandem.js, and its types, in the build folder.
file(CONFIGURE OUTPUT tsconfig.json CONTENT [[{
  "compilerOptions": {
    "strict": true, "noEmit": true, "skipLibCheck": true, "types": [],
    "target": "ES2022", "module": "ES2022", "moduleResolution": "Bundler",
    "rootDirs": ["@PROJECT_SOURCE_DIR@", "duel-pixi-module"]
  },
  "files": ["@PROJECT_SOURCE_DIR@/main.ts"]
}
]] @ONLY)
