// Draws a LitPicture: the distance field, the light through it, and then the haze and the bodies.
#include <algorithm>

#include <tandem/render/detail/gl.hpp>

#include "../gl_calls.hpp"
#include "lit_picture.hpp"
#include "noise.hpp"
#include "shaders.hpp"

namespace tandem::detail {
namespace {

/// Each texture stays bound to its own unit. The Renderer's atlas has the first.
enum Unit : int { atlas_unit, field_unit, light_unit, noise_unit };

void draw_quads(Quads quads) { draw_indices(quads.first, quads.count); }

template <class Uniforms>
void set_uniforms(int location, const Uniforms& uniforms) {
  constexpr std::size_t vector_bytes = sizeof(Float4);
  glUniform4fv(location, sizeof(Uniforms) / vector_bytes,
               static_cast<const float*>(static_cast<const void*>(&uniforms)));
}

void set_pair(int location, Vec2<float> first, Vec2<float> second) {
  set_uniforms(location, Float4{first.x, first.y, second.x, second.y});
}

/// Leaves its unit active.
unsigned make_texture(Unit unit) {
  unsigned texture = 0;
  glGenTextures(1, &texture);
  glActiveTexture(gl::texture0 + unit);
  glBindTexture(gl::texture_2d, texture);
  glTexParameteri(gl::texture_2d, gl::texture_min_filter, gl::linear);
  return texture;
}

/// A texture that a pass draws into.
class Target {
 public:
  Target(Unit unit, unsigned format, unsigned channels)
      : unit_(unit), format_(format), channels_(channels), texture_(make_texture(unit)) {
    glTexParameteri(gl::texture_2d, gl::texture_wrap_s, gl::clamp_to_edge);
    glTexParameteri(gl::texture_2d, gl::texture_wrap_t, gl::clamp_to_edge);
    glGenFramebuffers(1, &framebuffer_);
  }

  void bind(Vec2<int> size) {
    glBindFramebuffer(gl::framebuffer, framebuffer_);
    if (size == size_) return;
    size_ = size;
    glActiveTexture(gl::texture0 + unit_);
    glTexImage2D(gl::texture_2d, 0, static_cast<int>(format_), size.x, size.y, 0, channels_,
                 gl::unsigned_byte, nullptr);
    glFramebufferTexture2D(gl::framebuffer, gl::color_attachment0, gl::texture_2d, texture_, 0);
    glActiveTexture(gl::texture0 + atlas_unit);
  }

  Vec2<int> size() const { return size_; }

 private:
  Unit unit_;
  unsigned format_;
  unsigned channels_;
  unsigned texture_;
  unsigned framebuffer_ = 0;
  Vec2<int> size_;
};

class Pass {
 public:
  Pass(const char* shapes, const char* own, Unit source)
      : program_(link_program(shaders::vertex, {shaders::preamble, shapes, own})) {
    if (program_ == 0) return;
    glUseProgram(program_);
    glUniform1i(glGetUniformLocation(program_, "source"), source);
    glUniform1i(glGetUniformLocation(program_, "noise"), noise_unit);
    to_clip_ = glGetUniformLocation(program_, "to_clip");
    to_source_ = glGetUniformLocation(program_, "to_source");
    shape_ = glGetUniformLocation(program_, "shape_data");
    values_ = glGetUniformLocation(program_, "values");
  }

  bool usable() const { return program_ != 0; }

  /// The screen's rows run down from its top; a texture's run as its coordinates do.
  void begin(const Grid& pixels, bool on_screen) const {
    const double up = on_screen ? -1 : 1;
    glUseProgram(program_);
    glViewport(0, 0, pixels.columns, pixels.rows);
    set_pair(to_clip_, {2.0 / pixels.columns, 2 * up / pixels.rows}, {-1, -up});
  }

  /// `source` lies at the start of a texture of `size`.
  void read(const Grid& pixels, const Grid& source, Vec size) const {
    const double scale = pixels.cell / source.cell;
    const Vec offset = source.to_cells(pixels.origin);
    set_pair(to_source_, {scale / size.x, scale / size.y}, {offset.x / size.x, offset.y / size.y});
  }

  template <class Uniforms>
  void set(const Uniforms& values) const {
    set_uniforms(values_, values);
  }

  void draw(const ShapeDraw& tiles) const {
    set_uniforms(shape_, tiles.shape);
    draw_quads(tiles.quads);
  }

 private:
  unsigned program_;
  int to_clip_ = 0;
  int to_source_ = 0;
  int shape_ = 0;
  int values_ = 0;
};

class Passes final : public LitRenderer {
 public:
  Passes() {
    make_texture(noise_unit);
    glTexStorage2D(gl::texture_2d, 1, gl::rgba8, noise_side, noise_side);
    glTexSubImage2D(gl::texture_2d, 0, 0, 0, noise_side, noise_side, gl::rgba, gl::unsigned_byte,
                    make_noise().data());
    glActiveTexture(gl::texture0 + atlas_unit);
  }

  bool usable() const override {
    return field_pass_.usable() && light_pass_.usable() && haze_pass_.usable() &&
           body_pass_.usable();
  }

  void draw(const LitPicture& picture, unsigned painter) override {
    upload(picture.backdrop.batch());
    draw_field(picture);
    glDisable(gl::blend);
    draw_light(picture);
    draw_haze(picture);
    glEnable(gl::blend);
    glUseProgram(painter);
    draw_batch(picture.behind.batch());
    draw_bodies(picture);
    glUseProgram(painter);
  }

 private:
  void draw_field(const LitPicture& picture) {
    // The field's size changes as lights come and go, so its texture only grows, and in strides.
    const auto room = [](int has, int needs) { return std::max(has, (needs + 63) / 64 * 64); };
    const Grid& grid = picture.field;
    field_.bind({room(field_.size().x, grid.columns), room(field_.size().y, grid.rows)});
    glClearColor(1, 1, 1, 1);
    glClear(gl::color_buffer_bit);
    field_pass_.begin(grid, false);
    field_pass_.set(Float4{static_cast<float>(picture.fine_range / grid.cell),
                           static_cast<float>(picture.coarse_range / grid.cell)});
    glBlendEquation(gl::min);
    for (const ShapeDraw& tiles : picture.occluders) field_pass_.draw(tiles);
    glBlendEquation(gl::func_add);
  }

  void draw_light(const LitPicture& picture) {
    light_.bind(picture.light.size());
    // Clearing tells a phone's GPU not to load the last frame's pixels.
    glClearColor(0, 0, 0, 1);
    glClear(gl::color_buffer_bit);
    light_pass_.begin(picture.light, false);
    light_pass_.read(picture.light, picture.field, field_.size());
    light_pass_.set(picture.lights);
    draw_quads(picture.light_quad);
  }

  void draw_haze(const LitPicture& picture) const {
    glBindFramebuffer(gl::framebuffer, 0);
    glClear(gl::color_buffer_bit);
    haze_pass_.begin(picture.screen, true);
    haze_pass_.read(picture.screen, picture.light, light_.size());
    draw_quads(picture.haze);
  }

  void draw_bodies(const LitPicture& picture) const {
    if (picture.bodies.empty()) return;
    upload(picture.body_tiles.batch());
    body_pass_.begin(picture.screen, true);
    body_pass_.read(picture.screen, picture.light, light_.size());
    for (const BodyDraw& body : picture.bodies) {
      body_pass_.set(body.surface);
      body_pass_.draw(body.tiles);
    }
  }

  Target field_{field_unit, gl::rg8, gl::rg};
  Target light_{light_unit, gl::rgba8, gl::rgba};
  // The field's pass reads nothing, and must not seem to read what it draws into.
  Pass field_pass_{shaders::shapes, shaders::field, noise_unit};
  Pass light_pass_{"", shaders::light, field_unit};
  Pass haze_pass_{"", shaders::haze, light_unit};
  Pass body_pass_{shaders::shapes, shaders::body, light_unit};
};

}  // namespace

std::unique_ptr<LitRenderer> make_lit_renderer() { return std::make_unique<Passes>(); }

}  // namespace tandem::detail
