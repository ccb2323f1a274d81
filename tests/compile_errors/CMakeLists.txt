# Each test makes one mistake in a copy of game.cpp. The first error must say what to do, under both
# compilers that a game meets: the server's and the browser's.

add_library(compile_errors_game OBJECT game.cpp)
target_link_libraries(compile_errors_game PRIVATE tandem::sim)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS game.cpp)
file(READ game.cpp correct_game)

# compile_test(NAME SOURCE [ERROR]): without an ERROR, it must compile.
function(compile_test name source)
  foreach(compiler ${CMAKE_CXX_COMPILER} clang++-19)
    cmake_path(GET compiler FILENAME shown)
    set(test compile_errors.${name}.${shown})
    add_test(NAME ${test} COMMAND_EXPAND_LISTS
      COMMAND ${compiler} -std=c++20 -fsyntax-only -Wfatal-errors ${source}
              "-I$<JOIN:$<TARGET_PROPERTY:tandem_sim,INTERFACE_INCLUDE_DIRECTORIES>,;-I>")
    if(ARGC GREATER 2)
      set_tests_properties(${test} PROPERTIES
        PASS_REGULAR_EXPRESSION "error: [^\n]*Tandem: [^\n]*${ARGV2}" ENVIRONMENT LC_ALL=C)
    endif()
  endforeach()
endfunction()

function(mistake name right wrong error)
  string(REPLACE "${right}" "${wrong}" game "${correct_game}")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "@game@" @ONLY)
  compile_test(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp "${error}")
endfunction()

compile_test(no_mistake ${CMAKE_CURRENT_SOURCE_DIR}/game.cpp)

mistake(forgotten_field "(height, lives, name)" "(height, name)"
        "TANDEM_FIELDS must list every member")
mistake(no_field_list "TANDEM_FIELDS(ambush)" "" "add TANDEM_FIELDS")
mistake(float_field "Real<0, 100, 16>" "float" "Real<min, max, steps> for a float")
mistake(int_field "Int<0, 9>" "int" "Int<min, max> for an integer")
mistake(string_field "Text<16>" "std::string" "Text<N> for a string")
mistake(vector_field "Text<16>" "std::vector<bool>" "Array<T, N> for a list")
mistake(reversed_range "Int<0, 9>" "Int<9, 0>" "write the minimum first")
mistake(range_too_fine "Real<0, 100, 16>" "Real<0, 1e6, 1e6>" "narrow the range")
mistake(uneven_rates "snapshot_rate = 20" "snapshot_rate = 25" "must divide the tick rate")
mistake(command_without_handler "join, croak," "join," "command has no handler: add")
mistake(secret_table_in_shared_rule "s.all<Frog>" "s.all<Plan>" "add it there, or use it in a server rule")
mistake(rewind_without_history ", Lag::compensated" "" "add Lag::compensated")
mistake(unknown_shared_rule "hop(Frog& frog, Step& s)" "hop(Step& s, Frog& frog, int)"
        "unknown signature for a shared rule: write")
mistake(unknown_server_rule "join(Host& w, Joined event)" "join(Joined event, int, int, Host& w)"
        "unknown signature for a server rule")
mistake(unlisted_command "Commands<Croak>" "Commands<>" "list it in the Game's Commands")
mistake(unlisted_event "Events<Splash>" "Events<>" "list it in the Game's Events")
mistake(unlisted_table "Tables<Table<Plan>>" "Tables<>" "add it to the game's Tables")
mistake(table_not_from_outside ", from_outside<Plan>" "" "add from_outside")
mistake(row_without_place "s.all<Frog>()" "s.near<Frog>({}, 1)" "name its position field pos")
mistake(no_steps "Real<0, 100, 16>" "Real<0, 100, 0>" "more than 0 steps")
