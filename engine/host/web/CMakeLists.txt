# The engine's part of every browser client: scripts, and objects to link WebAssembly from.
tandem_module(web USES player)
set(exports client connection module replay runtime solo)

if(TANDEM_TESTS)
  # Only WebAssembly runs these. This target, which nothing builds, gives the linter their flags.
  list(TRANSFORM exports REPLACE ".+" "wasm/\\0.cpp" OUTPUT_VARIABLE sources)
  add_library(tandem_web_exports OBJECT EXCLUDE_FROM_ALL ${sources})
  target_compile_options(tandem_web_exports PRIVATE ${TANDEM_WARNINGS})
  target_link_libraries(tandem_web_exports PRIVATE tandem::web)
endif()

if(NOT TANDEM_WEB)
  return()
endif()
set(_tandem_missing "")
_tandem_find_wasm_toolchain()
_tandem_find_program(esbuild TANDEM_ESBUILD esbuild)
_tandem_find_file(libjs-chart.js TANDEM_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js)
_tandem_report_missing("The browser client" "Or go without: -DTANDEM_WEB=OFF")

set(web ${PROJECT_BINARY_DIR}/web)
set_property(GLOBAL PROPERTY TANDEM_WEB_DIR ${web})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.ts *.css)
set(bundles game.js world.js front.js text_field.js inspector.js reload.js replay.js module.js api.ts
  chart.min.js game.css front.css text_field.css inspector.css replay.css)
list(TRANSFORM bundles PREPEND ${web}/pages/)
set(options --entry-names=[name] --bundle --minify --target=es2020 --log-level=warning
  --outdir=${web}/pages)
add_custom_command(OUTPUT ${bundles}
  COMMAND ${TANDEM_ESBUILD} page/game.ts page/world.ts page/front.ts page/reload.ts
    inspector/inspector.ts replay/replay.ts static/game.css static/front.css
    static/text_field.css static/inspector.css static/replay.css ${options}
  COMMAND ${TANDEM_ESBUILD} page/text_field.ts module/module.ts --format=esm ${options}
  COMMAND ${CMAKE_COMMAND} -E copy module/api.ts ${TANDEM_CHART_JS} ${web}/pages
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${sources}
  COMMENT "Bundling the pages' scripts"
  VERBATIM)
add_custom_target(tandem_pages DEPENDS ${bundles})

# Each source becomes bitcode, for a small download, and that an object, for a quick link.
set(bitcode "")
set(quick "")
macro(compile name source level)
  _tandem_wasm_clang(${source} ${web}/bitcode/${name}.o ${TANDEM_WARNINGS} ${level} -flto)
  add_custom_command(OUTPUT ${web}/quick/${name}.o
    COMMAND ${TANDEM_WASM_COMPILER} --target=wasm32-wasi -O1 -Xclang -disable-llvm-passes
      -mbulk-memory -mnontrapping-fptoint -ffp-contract=off
      -x ir -c ${web}/bitcode/${name}.o -o ${web}/quick/${name}.o
    DEPENDS ${web}/bitcode/${name}.o
    COMMENT "Assembling ${name} for quick links"
    VERBATIM)
  list(APPEND bitcode ${web}/bitcode/${name}.o)
  list(APPEND quick ${web}/quick/${name}.o)
endmacro()
file(MAKE_DIRECTORY ${web}/quick/exports)

# The network code takes little of a frame, so it gives up speed for size. It is linked last, as the
# first copy of a template is the one that everything uses.
set(fast_modules core geometry sim frame render player)
set(small_modules room explain store replay replica link schema)
foreach(module IN LISTS fast_modules small_modules)
  tandem_module_as_one_source(${module} source)
  if(module IN_LIST fast_modules)
    compile(${module} ${source} -Os)
  else()
    compile(${module} ${source} -Oz)
  endif()
endforeach()
foreach(name IN LISTS exports)
  compile(exports/${name} ${CMAKE_CURRENT_SOURCE_DIR}/wasm/${name}.cpp -Os)
endforeach()
set_property(GLOBAL PROPERTY TANDEM_WASM_MODULES ${fast_modules} ${small_modules} exports/runtime)

add_custom_target(tandem_wasm_bitcode DEPENDS ${bitcode})
add_custom_target(tandem_wasm_quick DEPENDS ${quick})
add_dependencies(tandem_wasm_quick tandem_wasm_bitcode)
