tandem_module(core SOURCES src/bits.cpp src/maths.cpp src/random.cpp src/utf8.cpp)

# Fused multiply-adds round differently, so every user of the engine must go without them.
target_compile_options(tandem_core PUBLIC -ffp-contract=off)

tandem_test(core LIBRARIES tandem::core SOURCES
  tests/core_test.cpp
  tests/pool_test.cpp
  tests/queue_test.cpp
  tests/utf8_test.cpp)
