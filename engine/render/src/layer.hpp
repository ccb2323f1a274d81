#pragma once

#include "camera.hpp"
#include "mesh.hpp"
#include "tessellate.hpp"
#include "text_atlas.hpp"

namespace tandem::detail {

/// What a Painter draws into.
struct Layer {
  TextAtlas* atlas = nullptr;
  Mapping to_pixels;
  Vec pixels;  ///< The size of the picture.
  Mesh mesh;
  Contour contour;  ///< Kept between shapes for its storage.
};

}  // namespace tandem::detail
