# A game, and a program around it, that use the whole public API and nothing else. What they use is
# promised: a later release must compile and pass them as they are.
add_compile_options(${TANDEM_WARNINGS} $<$<CONFIG:Release>:-O1>)

tandem_game(fair TITLE "Fair" DESCRIPTION "One of everything." MODULE EXCLUDE_FROM_ALL
            SERVER server.hpp fair::FairServer
            VIEW view.hpp fair::FairView
            OUTSIDE outside.hpp fair::Wind)
tandem_variant(annex OF fair TITLE "Annex" SETTINGS [[{"greeting": "Welcome to the annex"}]])
tandem_arcade(fairground GAMES fair annex)
if(TARGET fairground-desktop)
  set_target_properties(fairground-desktop PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

tandem_test(api UNOPTIMISED LIBRARIES fair::rules tandem::client
  SOURCES online_test.cpp rig_test.cpp values_test.cpp)
tandem_embed(api_test GAMES fair annex)

add_test(NAME api.a_replay_needs_no_outside COMMAND sh -c [[
  "$0" sim --game fair --seconds 20 --rtt 100 --check-determinism --record fair.replay &&
  "$0" replay fair.replay
]] $<TARGET_FILE:fairground>)

if(NOT TANDEM_SANITIZE)
  add_test(NAME api.surface COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/surface.test.mjs)
  set_tests_properties(api.surface PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")

  file(CONFIGURE OUTPUT tsconfig.json CONTENT [[{
  "compilerOptions": {
    "strict": true, "noEmit": true, "types": [], "target": "ES2022", "module": "ES2022",
    "moduleResolution": "Bundler", "rootDirs": ["@CMAKE_CURRENT_SOURCE_DIR@", "fair-module"]
  },
  "files": ["@CMAKE_CURRENT_SOURCE_DIR@/types.ts"]
}]] @ONLY)
  add_test(NAME api.types COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/tsc -p .)
endif()
