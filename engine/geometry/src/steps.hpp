#pragma once

#include <tandem/geometry/trace.hpp>

// The limits of sphere tracing.
namespace tandem::detail {

/// What has grazed a surface for this many steps stops there.
inline constexpr int max_steps = 512;

/// Along a surface the gap is next to nothing, so steps have a least length. It is too short to
/// take a circle's centre past the surface, and what it overshoots is given back along the normal.
constexpr double least_step(double radius) { return maths::max(radius / 4, Impact::skin); }

}  // namespace tandem::detail
