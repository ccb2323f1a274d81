#include <tandem/render/detail/renderer.hpp>

#include <bit>
#include <cstddef>

#include <tandem/render/detail/gl.hpp>

namespace tandem::detail {
namespace {

constexpr const char* vertex_source = R"(#version 300 es
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 shape;
layout(location = 2) in vec4 ink;
uniform vec2 size;
out vec2 local;
flat out vec4 figure;
flat out vec4 colour;
void main() {
  gl_Position = vec4(place.xy / size * vec2(2, -2) + vec2(-1, 1), 0, 1);
  local = place.zw;
  figure = shape;
  colour = ink;
})";

// Letters are white in the atlas, so whatever is not white is an emoji and is left untinted.
constexpr const char* fragment_source = R"(#version 300 es
precision highp float;
uniform sampler2D atlas;
in vec2 local;
flat in vec4 figure;
flat in vec4 colour;
out vec4 result;
void main() {
  if (figure.w < 0.) {
    vec4 texel = textureLod(atlas, local, 0.);
    float emoji = clamp(8. * (texel.a - min(texel.r, min(texel.g, texel.b))), 0., figure.z);
    result = texel * mix(colour, colour.aaaa, emoji);
  } else {
    vec2 q = abs(local) - figure.xy;
    float away = length(max(q, 0.)) + min(max(q.x, q.y), 0.) - figure.z;
    float halo = clamp(1. - away / max(figure.w, .001), 0., 1.);
    result = colour * (figure.w > 0. ? halo * halo * halo : clamp(.5 - away, 0., 1.));
  }
})";

void attach_shader(unsigned program, unsigned type, const char* source) {
  const unsigned shader = glCreateShader(type);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

void bind_new_buffer(unsigned target) {
  unsigned buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
}

void describe_attribute(unsigned index, unsigned type, std::uintptr_t offset) {
  glEnableVertexAttribArray(index);
  glVertexAttribPointer(index, 4, type, type == gl::unsigned_byte ? 1 : 0, sizeof(Vertex),
                        std::bit_cast<const void*>(offset));
}

void draw_batch(const Batch& batch) {
  if (batch.indices.empty()) return;
  glBufferData(gl::array_buffer, static_cast<std::ptrdiff_t>(batch.vertices.size_bytes()),
               batch.vertices.data(), gl::stream_draw);
  glBufferData(gl::element_array_buffer, static_cast<std::ptrdiff_t>(batch.indices.size_bytes()),
               batch.indices.data(), gl::stream_draw);
  glDrawElements(gl::triangles, static_cast<int>(batch.indices.size()), gl::unsigned_int, nullptr);
}

}  // namespace

Renderer::Renderer() {
  const unsigned program = glCreateProgram();
  attach_shader(program, gl::vertex_shader, vertex_source);
  attach_shader(program, gl::fragment_shader, fragment_source);
  glLinkProgram(program);
  int linked = 0;
  glGetProgramiv(program, gl::link_status, &linked);
  if (linked == 0) return;
  usable_ = true;
  glUseProgram(program);
  size_uniform_ = glGetUniformLocation(program, "size");

  bind_new_buffer(gl::array_buffer);
  bind_new_buffer(gl::element_array_buffer);
  describe_attribute(0, gl::float32, offsetof(Vertex, pixel));
  describe_attribute(1, gl::float32, offsetof(Vertex, figure));
  describe_attribute(2, gl::unsigned_byte, offsetof(Vertex, colour));

  unsigned atlas = 0;
  glGenTextures(1, &atlas);
  glBindTexture(gl::texture_2d, atlas);
  glTexStorage2D(gl::texture_2d, 1, gl::rgba8, atlas_side, atlas_side);
  glTexParameteri(gl::texture_2d, gl::texture_min_filter, gl::linear);

  glEnable(gl::blend);
  glBlendFunc(gl::one, gl::one_minus_src_alpha);
}

void Renderer::draw(const Picture& picture) const {
  if (!usable_) return;
  std::span<const std::uint8_t> pixels = picture.new_pixels;
  for (const AtlasRegion& region : picture.new_regions) {
    glTexSubImage2D(gl::texture_2d, 0, region.x, region.y, region.width, region.height, gl::rgba,
                    gl::unsigned_byte, pixels.data());
    pixels = pixels.subspan(std::size_t{4} * region.width * region.height);
  }
  glViewport(0, 0, picture.width, picture.height);
  glUniform2f(size_uniform_, static_cast<float>(picture.width), static_cast<float>(picture.height));
  glClearColor(picture.background.red, picture.background.green, picture.background.blue, 1);
  glClear(gl::color_buffer_bit);
  draw_batch(picture.world);
  draw_batch(picture.screen);
}

}  // namespace tandem::detail
