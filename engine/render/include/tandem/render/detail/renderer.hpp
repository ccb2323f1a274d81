#pragma once

#include <tandem/render/detail/picture.hpp>

namespace tandem::detail {

/// Draws pictures, with one call for each layer. It has the current OpenGL context to itself, and
/// its objects go with that context: when one is lost, make a new Renderer in the next.
class Renderer {
 public:
  Renderer();

  /// False if the driver refused the shaders.
  bool usable() const { return usable_; }
  void draw(const Picture& picture) const;

 private:
  int size_uniform_ = 0;
  bool usable_ = false;
};

}  // namespace tandem::detail
