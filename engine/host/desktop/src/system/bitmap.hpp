#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tandem::detail::desktop {

struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;  ///< Opaque, from the top row down.
};

/// On the night's colour, which is all that a malformed picture gives.
Bitmap render_svg(std::string_view svg, int width, int height);

/// Throws std::runtime_error.
void write_png(const Bitmap& bitmap, const std::string& path);

}  // namespace tandem::detail::desktop
