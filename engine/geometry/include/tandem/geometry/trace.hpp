#pragma once

#include <optional>

#include <tandem/geometry/shape.hpp>

namespace tandem {

/// Where a moving circle met a shape.
struct Impact {
  /// A circle that has touched is left this far from the surface, so that rounding its place to a
  /// field's steps does not put it inside.
  static constexpr double skin = 0.05;

  double share = 0;  ///< Of the way that it went first, from 0 to 1.
  Vec centre;        ///< Where it rests.
  Vec normal;        ///< Out of the shape.
};

/// Moves `circle` along `way` by sphere tracing: each step is as long as the gap to the shape, so
/// no speed carries it through. A circle that starts inside touches at once, and is pushed out.
std::optional<Impact> trace(const Shape& shape, Circle circle, Vec way);

}  // namespace tandem
