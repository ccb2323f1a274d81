#include <bit>

#include <tandem/render/detail/gl.hpp>
#include <tandem/render/detail/renderer.hpp>

#include "../src/lighting/lit_picture.hpp"
#include "stage_fixture.hpp"

namespace {

/// What the OpenGL below was asked to do.
struct Recording {
  bool links = true;
  int draws = 0;
  int uploads = 0;
  int viewport_width = 0;
  std::ptrdiff_t index_bytes = 0;
} recording;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are OpenGL's.
extern "C" {
void glBufferData(unsigned target, std::ptrdiff_t size, const void*, unsigned) {
  if (target == tandem::detail::gl::element_array_buffer) recording.index_bytes = size;
}
void glDrawElements(unsigned, int count, unsigned, const void* offset) {
  EXPECT_LE(std::bit_cast<std::ptrdiff_t>(offset) + (count * 4), recording.index_bytes);
  ++recording.draws;
}
void glGetProgramiv(unsigned, unsigned, int* value) { *value = recording.links ? 1 : 0; }
void glTexSubImage2D(unsigned, int, int, int, int, int, unsigned, unsigned, const void*) {
  ++recording.uploads;
}
void glViewport(int, int, int width, int) { recording.viewport_width = width; }

void glActiveTexture(unsigned) {}
void glBindFramebuffer(unsigned, unsigned) {}
void glBlendEquation(unsigned) {}
void glDisable(unsigned) {}
void glFramebufferTexture2D(unsigned, unsigned, unsigned, unsigned, int) {}
void glGenFramebuffers(int, unsigned*) {}
void glTexImage2D(unsigned, int, int, int, int, int, unsigned, unsigned, const void*) {}
void glUniform1i(int, int) {}
void glUniform4fv(int, int, const float*) {}
void glAttachShader(unsigned, unsigned) {}
void glBindBuffer(unsigned, unsigned) {}
void glBindTexture(unsigned, unsigned) {}
void glBlendFunc(unsigned, unsigned) {}
void glClear(unsigned) {}
void glClearColor(float, float, float, float) {}
void glCompileShader(unsigned) {}
unsigned glCreateProgram() { return 1; }
unsigned glCreateShader(unsigned) { return 1; }
void glEnable(unsigned) {}
void glEnableVertexAttribArray(unsigned) {}
void glGenBuffers(int, unsigned*) {}
void glGenTextures(int, unsigned*) {}
int glGetUniformLocation(unsigned, const char*) { return 0; }
void glLinkProgram(unsigned) {}
void glShaderSource(unsigned, int, const char* const*, const int*) {}
void glTexParameteri(unsigned, unsigned, int) {}
void glTexStorage2D(unsigned, int, unsigned, int, int) {}
void glUniform2f(int, float, float) {}
void glUseProgram(unsigned) {}
void glVertexAttribPointer(unsigned, int, unsigned, unsigned char, int, const void*) {}
}
// NOLINTEND(readability-identifier-naming)

namespace tandem {
namespace {

struct RendererTest : detail::testing::StageFixture {
  RendererTest() { recording = {}; }

  detail::Picture busy_picture() {
    return draw([](Canvas& canvas) {
      ui::starfield(canvas);
      ui::arena(canvas, {}, {300, 300});
      for (int i = 0; i < 100; ++i) {
        canvas.shape(shapes::dart, {1.0 * i, 0}, 9, 0, colours::white, {.glow = 5});
        ui::name_tag(canvas, {1.0 * i, 0}, 9, "Ada", 1, colours::white);
        canvas.explosion({}, 20, colours::danger);
      }
    });
  }
};

TEST_F(RendererTest, ABusyFrameIsTwoDrawCalls) {
  display.density = 2;
  detail::Renderer().draw(busy_picture());
  EXPECT_EQ(recording.draws, 2);
  EXPECT_EQ(recording.viewport_width, 800);
}

TEST_F(RendererTest, TextIsUploadedOnceForEachContext) {
  detail::Renderer first;
  first.draw(busy_picture());
  first.draw(busy_picture());
  EXPECT_EQ(recording.uploads, 1);
  stage.forget_textures();
  detail::Renderer().draw(busy_picture());
  EXPECT_EQ(recording.uploads, 2);
}

TEST_F(RendererTest, RefusedShadersAreReportedAndNothingIsDrawn) {
  recording.links = false;
  detail::Renderer renderer;
  renderer.draw(busy_picture());
  EXPECT_FALSE(renderer.usable());
  EXPECT_EQ(recording.draws, 0);
}

void draw_lit_ball(Canvas& canvas) {
  canvas.light({.at = {100, 0}});
  canvas.body(Shape::circle({}, 20));
}

TEST_F(RendererTest, ALitFrameIsTwoCallsAndTwoMoreForEachBody) {
  detail::Renderer().draw(draw(draw_lit_ball));
  EXPECT_EQ(recording.draws, 4);
}

TEST_F(RendererTest, BodiesArePaintedFlatWhileTheLightingsShadersAreRefused) {
  detail::Renderer refusing;
  recording.links = false;
  refusing.draw(draw(draw_lit_ball));
  EXPECT_EQ(recording.draws, 0);
  refusing.draw(draw(draw_lit_ball));
  EXPECT_EQ(recording.draws, 1);

  recording.links = true;
  detail::Renderer().draw(draw(draw_lit_ball));
  EXPECT_EQ(draw(draw_lit_ball).lit->bodies.size(), 1U);
}

}  // namespace
}  // namespace tandem
