# What `cmake --install` and CPack ship: the engine, its CMake package, the starter and the manual.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A folder of their own, as the compiler for WebAssembly must not be pointed at /usr/include.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/tandem-${PROJECT_VERSION_MAJOR})
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Tandem)
set(web ${CMAKE_INSTALL_DATADIR}/tandem/web)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/tandem)

# All that an install needs, and none of our games.
add_custom_target(tandem_engine ALL)

get_property(modules GLOBAL PROPERTY TANDEM_MODULES)
install(TARGETS ${modules} EXPORT TandemTargets
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/tandem INCLUDES DESTINATION ${headers})
foreach(module IN LISTS modules)
  add_dependencies(tandem_engine ${module})
  get_target_property(folder ${module} SOURCE_DIR)
  if(EXISTS ${folder}/include)
    install(DIRECTORY ${folder}/include/ DESTINATION ${headers})
  endif()
endforeach()

if(TANDEM_WEB)
  add_dependencies(tandem_engine tandem_pages tandem_wasm_bitcode tandem_wasm_quick)
  get_property(built GLOBAL PROPERTY TANDEM_WEB_DIR)
  install(DIRECTORY ${built}/ DESTINATION ${web} PATTERN *.d EXCLUDE)
endif()
install(DIRECTORY engine/host/web/static DESTINATION ${web} FILES_MATCHING PATTERN *.html PATTERN *.svg)

get_property(wasm_modules GLOBAL PROPERTY TANDEM_WASM_MODULES)
configure_package_config_file(cmake/TandemConfig.cmake.in package/TandemConfig.cmake
  INSTALL_DESTINATION ${package} PATH_VARS web NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(package/TandemConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT TandemTargets NAMESPACE tandem:: DESTINATION ${package})
install(DIRECTORY cmake/package/ ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package})

install(PROGRAMS starter/tandem TYPE BIN)
install(DIRECTORY starter/game/ DESTINATION ${CMAKE_INSTALL_DATADIR}/tandem/starter)
install(FILES README.md DESTINATION ${manual})
install(DIRECTORY docs examples DESTINATION ${manual}
  PATTERN build EXCLUDE PATTERN node_modules EXCLUDE PATTERN tandem-data EXCLUDE)

# The libraries are static, so a package is for the Debian release that it was built on.
cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_ID)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tandem)
set(CPACK_PACKAGE_CONTACT "The Tandem developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "C++20 engine for server-authoritative multiplayer games")
set(CPACK_PACKAGE_DESCRIPTION "Write the rules once: they run, bit for bit, on the server, in the
browser and on the desktop. `tandem new DIR` starts a game.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RELEASE deb${release})
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, cmake (>= 3.25), ninja-build, \
libfmt-dev, libspdlog-dev, libssl-dev, libsqlite3-dev, libtomlplusplus-dev, prometheus-cpp-dev, \
clang-19, lld-19, binaryen, wasi-libc, libc++-19-dev-wasm32, libc++abi-19-dev-wasm32, \
libclang-rt-19-dev-wasm32")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libusrsctp-dev, libgtest-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libpq-dev, pkgconf, libsdl2-dev, libgles-dev, libpango1.0-dev, librsvg2-dev")
include(CPack)
