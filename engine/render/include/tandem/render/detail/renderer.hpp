#pragma once

#include <memory>

#include <tandem/render/detail/picture.hpp>

namespace tandem::detail {

class LitRenderer;

/// Draws pictures, with one call for each unlit layer. It has the current OpenGL context to itself,
/// and its objects go with that context: when one is lost, make a new Renderer in the next.
class Renderer {
 public:
  Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// False if the driver refused the shaders.
  bool usable() const { return program_ != 0; }
  void draw(const Picture& picture);

 private:
  /// False if the driver cannot.
  bool draw_lit(LitPicture& picture);

  unsigned program_;
  int size_uniform_ = 0;
  std::unique_ptr<LitRenderer> lit_;
};

}  // namespace tandem::detail
