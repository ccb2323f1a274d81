tandem_test(explain LIBRARIES tandem::rig SOURCES
  causes_test.cpp projector_test.cpp replay_test.cpp traffic_test.cpp)
target_compile_definitions(explain_test PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

foreach(game duel planets towers realm)
  add_test(NAME explain.${game}.keeps_no_hidden_state
    COMMAND arcade sim --game ${game} --seconds 30 --rtt 150 --loss 5 --check-determinism)
endforeach()
