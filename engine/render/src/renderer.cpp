#include <tandem/render/detail/renderer.hpp>

#include <bit>
#include <cstddef>

#include <tandem/render/detail/gl.hpp>

#include "gl_calls.hpp"
#include "lighting/lit_picture.hpp"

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

}  // namespace

Renderer::Renderer() : program_(link_program(vertex_source, {fragment_source})) {
  if (!usable()) return;
  glUseProgram(program_);
  size_uniform_ = glGetUniformLocation(program_, "size");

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

Renderer::~Renderer() = default;

bool Renderer::draw_lit(LitPicture& picture) {
  if (!lit_) {
    lit_ = picture.make_renderer();
    glUseProgram(program_);
  }
  picture.refused = !lit_->usable();
  if (!picture.refused) lit_->draw(picture, program_);
  return !picture.refused;
}

void Renderer::draw(const Picture& picture) {
  if (!usable()) return;
  std::span<const std::uint8_t> pixels = picture.new_pixels;
  for (const AtlasRegion& region : picture.new_regions) {
    glTexSubImage2D(gl::texture_2d, 0, region.x, region.y, region.width, region.height, gl::rgba,
                    gl::unsigned_byte, pixels.data());
    pixels = pixels.subspan(std::size_t{4} * region.width * region.height);
  }
  glViewport(0, 0, picture.width, picture.height);
  glUniform2f(size_uniform_, static_cast<float>(picture.width), static_cast<float>(picture.height));
  if (picture.lit == nullptr || !draw_lit(*picture.lit)) {
    glClearColor(picture.background.red, picture.background.green, picture.background.blue, 1);
    glClear(gl::color_buffer_bit);
  }
  draw_batch(picture.world);
  draw_batch(picture.screen);
}

}  // namespace tandem::detail
