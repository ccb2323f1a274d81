# Apart from tandem::schema, because it uses exceptions and so cannot go to the browser.
tandem_module(schema_json USES schema SOURCES src/from_json.cpp src/nearest.cpp src/to_json.cpp)
tandem_uses_headers(tandem_schema_json PUBLIC nlohmann_json::nlohmann_json)
target_compile_options(tandem_schema_json PRIVATE ${TANDEM_COLD})

tandem_test(schema_json UNOPTIMISED LIBRARIES tandem::schema_json SOURCES tests/json_test.cpp)
