#pragma once

#include <array>
#include <string_view>

#include <tandem/geometry/box.hpp>

namespace tandem::detail::desktop {

/// A game's picture, cropped to fill a box. The canvas draws no images, so it goes over a frame.
struct Cover {
  std::string_view svg;  ///< It must stay valid, and be one of a few: each is kept once drawn.
  Box box;               ///< In points.
  std::array<float, 4> corners{};  ///< Their radii, clockwise from the top left.
};

}  // namespace tandem::detail::desktop
