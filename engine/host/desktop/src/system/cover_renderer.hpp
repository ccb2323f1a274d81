#pragma once

#include <map>

#include "system/cover.hpp"

namespace tandem::detail::desktop {

/// Draws covers in the Renderer's context, and leaves that as it found it.
class CoverRenderer {
 public:
  CoverRenderer();

  /// `screen` is the viewport's size in points.
  void draw(const Cover& cover, Vec screen);

 private:
  void bind_texture(std::string_view svg);

  unsigned program_;
  unsigned no_vertices_ = 0;
  std::map<const char*, unsigned> textures_;
};

}  // namespace tandem::detail::desktop
