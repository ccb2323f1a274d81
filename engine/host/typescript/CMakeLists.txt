tandem_module(typescript USES sim SOURCES src/module.cpp)
tandem_uses_headers(tandem_typescript PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(tandem_typescript PRIVATE -O0)
