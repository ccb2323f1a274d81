# Apart from tandem::store, because it uses exceptions and so cannot go to the browser.
tandem_module(store_format USES store SOURCES src/archive.cpp src/memory_store.cpp)
target_link_libraries(tandem_store_format PRIVATE tandem::schema_json)
