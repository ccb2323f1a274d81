# Apart from tandem::store, because it uses exceptions and so cannot go to the browser.
tandem_module(store_format USES store
  SOURCES src/archive.cpp src/check.cpp src/conversion.cpp src/export.cpp src/import.cpp
          src/json_input.cpp src/memory_store.cpp src/packing.cpp src/row_json.cpp src/schema.cpp
          src/text.cpp src/traveller_entry.cpp src/travellers.cpp src/upgrade.cpp)
tandem_uses_headers(tandem_store_format PRIVATE nlohmann_json::nlohmann_json)

tandem_test(store_format UNOPTIMISED LIBRARIES tandem::store_format
  SOURCES tests/archive_test.cpp tests/change_test.cpp tests/transfer_test.cpp
          tests/travellers_test.cpp)
if(TANDEM_TESTS)
  target_compile_definitions(store_format_test PRIVATE
    FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/tests/fixtures")
endif()
