tandem_test(towers LIBRARIES towers::rules SOURCES combat_test.cpp effects_test.cpp players_test.cpp)

add_executable(towers_script script.cpp)
set_target_properties(towers_script PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_options(towers_script PRIVATE ${TANDEM_WARNINGS} -O1)
target_link_libraries(towers_script PRIVATE towers::rules)
if(TANDEM_WEB)
  add_test(NAME towers.a_script_gives_one_hash_alone_and_online
    COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/script.test.mjs $<TARGET_FILE:towers_script>
            ${CMAKE_CURRENT_BINARY_DIR}/../towers_web/site/solo.wasm)
endif()
