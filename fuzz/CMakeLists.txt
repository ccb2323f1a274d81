# See docs/fuzzing.md.

add_library(fuzz_target OBJECT support/target.cpp)
target_link_libraries(fuzz_target PUBLIC tandem::core)

add_library(fuzz_games STATIC support/stored_world.cpp support/tampering.cpp)
target_compile_definitions(fuzz_games PRIVATE
  REALM_SAVES="${PROJECT_SOURCE_DIR}/games/realm/tests/saves1.jsonl")
target_include_directories(fuzz_games PUBLIC ${PROJECT_SOURCE_DIR}/engine/store/format/src)
target_link_libraries(fuzz_games PUBLIC duel_server planets_server towers_server realm_server)

add_library(fuzz_host INTERFACE)
target_include_directories(fuzz_host INTERFACE ${PROJECT_SOURCE_DIR}/engine/host/server/src)
target_link_libraries(fuzz_host INTERFACE
  tandem::webrtc tandem_webrtc_private Boost::headers nlohmann_json::nlohmann_json)

add_custom_target(fuzzers)

function(fuzzer name)
  add_executable(fuzz_${name} ${name}.cpp)
  set_target_properties(fuzz_${name} PROPERTIES OUTPUT_NAME ${name}
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(fuzz_${name} PRIVATE ${TANDEM_WARNINGS})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_target ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
  if(TANDEM_SANITIZE MATCHES address)
    add_test(NAME corpus.${name}
      COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/run.mjs ${PROJECT_BINARY_DIR} --seconds 0 ${name})
  endif()
endfunction()

fuzzer(packets_up fuzz_games)
fuzzer(packets_down fuzz_games)
fuzzer(port fuzz_host)
fuzzer(stun fuzz_host)
fuzzer(sdp fuzz_host)
fuzzer(data_channel fuzz_host)
fuzzer(text fuzz_host tandem::server)
fuzzer(saves fuzz_games)
fuzzer(imports fuzz_games)
fuzzer(replays fuzz_games)
