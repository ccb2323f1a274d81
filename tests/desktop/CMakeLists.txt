if(NOT TARGET arcade-desktop)
  return()
endif()
foreach(subject online own_loop program window)
  add_test(NAME desktop.${subject} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${subject}.test.mjs)
  set_tests_properties(desktop.${subject} PROPERTIES
    ENVIRONMENT TANDEM_BIN_DIR=$<TARGET_FILE_DIR:arcade-desktop>)
endforeach()
