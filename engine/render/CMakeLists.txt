tandem_module(render USES geometry SOURCES
  src/camera.cpp
  src/canvas.cpp
  src/captions.cpp
  src/coach.cpp
  src/colour.cpp
  src/controls.cpp
  src/devices.cpp
  src/effects.cpp
  src/gl_calls.cpp
  src/lighting/cast.cpp
  src/lighting/governor.cpp
  src/lighting/lit_scene.cpp
  src/lighting/noise.cpp
  src/lighting/passes.cpp
  src/lighting/plan.cpp
  src/lighting/shaders.cpp
  src/lighting/tiles.cpp
  src/mesh.cpp
  src/painter.cpp
  src/renderer.cpp
  src/sound.cpp
  src/stage.cpp
  src/tessellate.cpp
  src/text_atlas.cpp
  src/text_line.cpp
  src/widgets.cpp
  src/words.cpp)
# A program that draws nothing must link without OpenGL.
set_source_files_properties(src/gl_calls.cpp src/lighting/lit_scene.cpp src/lighting/passes.cpp
  src/renderer.cpp src/stage.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

tandem_test(render UNOPTIMISED LIBRARIES tandem::render SOURCES
  tests/canvas_test.cpp
  tests/controls_test.cpp
  tests/captions_test.cpp
  tests/coach_test.cpp
  tests/governor_test.cpp
  tests/lighting_test.cpp
  tests/renderer_test.cpp
  tests/sound_test.cpp
  tests/text_test.cpp
  tests/ui_test.cpp)
