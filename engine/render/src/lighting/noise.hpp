#pragma once

#include <vector>

#include <tandem/render/detail/picture.hpp>

namespace tandem::detail {

inline constexpr int noise_side = 256;

/// A texture that repeats: two unrelated clouds in red and green, and in blue and alpha the slope
/// of a cratered ground. All four lie around a half.
std::vector<Rgba> make_noise();

}  // namespace tandem::detail
