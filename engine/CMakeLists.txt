add_subdirectory(core)
add_subdirectory(schema)
add_subdirectory(sim)
add_subdirectory(frame)
