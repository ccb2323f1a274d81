#include "system/cover_renderer.hpp"

#include <GLES3/gl3.h>

#include "system/bitmap.hpp"

namespace tandem::detail::desktop {
namespace {

/// The last that every driver has. The Renderer's are the first.
constexpr int texture_unit = 15;

constexpr const char* cover_vertex_source = R"(#version 300 es
uniform vec4 box;
uniform vec2 screen;
out vec2 local;
void main() {
  local = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.) * box.zw;
  gl_Position = vec4((box.xy + local) / screen * vec2(2, -2) + vec2(-1, 1), 0, 1);
})";

constexpr const char* cover_fragment_source = R"(#version 300 es
precision highp float;
uniform sampler2D picture;
uniform vec4 box;
uniform vec4 corners;
in vec2 local;
out vec4 result;
void main() {
  vec2 side = local.x < 0. ? corners.xw : corners.yz;
  float radius = local.y < 0. ? side.x : side.y;
  float away = length(max(abs(local) - box.zw + radius, 0.)) - radius;
  float inside = radius > 0. ? clamp(.5 - away / fwidth(local.x), 0., 1.) : 1.;
  vec2 size = vec2(32, 18) * max(box.z / 16., box.w / 9.);
  result = texture(picture, .5 + local / size, -.5) * inside;
})";

void attach(unsigned program, unsigned type, const char* source) {
  const unsigned shader = glCreateShader(type);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

int current(unsigned what) {
  int value = 0;
  glGetIntegerv(what, &value);
  return value;
}

}  // namespace

CoverRenderer::CoverRenderer() : program_(glCreateProgram()) {
  attach(program_, GL_VERTEX_SHADER, cover_vertex_source);
  attach(program_, GL_FRAGMENT_SHADER, cover_fragment_source);
  glLinkProgram(program_);
  glGenVertexArrays(1, &no_vertices_);
}

void CoverRenderer::draw(const Cover& cover, Vec screen) {
  const int earlier_program = current(GL_CURRENT_PROGRAM);
  const int earlier_unit = current(GL_ACTIVE_TEXTURE);
  glUseProgram(program_);
  glBindVertexArray(no_vertices_);
  glActiveTexture(GL_TEXTURE0 + texture_unit);
  bind_texture(cover.svg);

  const Vec2<float> centre = (cover.box.low + cover.box.high) / 2;
  const Vec2<float> half = (cover.box.high - cover.box.low) / 2;
  const Vec2<float> whole = screen;
  glUniform1i(glGetUniformLocation(program_, "picture"), texture_unit);
  glUniform4f(glGetUniformLocation(program_, "box"), centre.x, centre.y, half.x, half.y);
  glUniform4fv(glGetUniformLocation(program_, "corners"), 1, cover.corners.data());
  glUniform2f(glGetUniformLocation(program_, "screen"), whole.x, whole.y);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

  glActiveTexture(earlier_unit);
  glBindVertexArray(0);
  glUseProgram(earlier_program);
}

void CoverRenderer::bind_texture(std::string_view svg) {
  const auto [entry, is_new] = textures_.try_emplace(svg.data());
  if (is_new) glGenTextures(1, &entry->second);
  glBindTexture(GL_TEXTURE_2D, entry->second);
  if (!is_new) return;
  const Bitmap bitmap = render_svg(svg, 1280, 720);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bitmap.width, bitmap.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, bitmap.rgba.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

}  // namespace tandem::detail::desktop
