foreach(subject docs games layers rules_check)
  add_test(NAME structure.${subject} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${subject}.test.mjs)
endforeach()
