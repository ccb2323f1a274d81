#pragma once

#include <tandem/core/vec.hpp>

namespace tandem {

/// An upright rectangle, edges included.
struct Box {
  Vec low;
  Vec high;

  static constexpr Box around(Vec centre, Vec half_size) {
    return {centre - half_size, centre + half_size};
  }
  static constexpr Box between(Vec a, Vec b) { return Box{a, a}.joined({b, b}); }

  constexpr Box grown(double margin) const {
    return {low - Vec{margin, margin}, high + Vec{margin, margin}};
  }
  constexpr Box joined(const Box& other) const {
    return {{maths::min(low.x, other.low.x), maths::min(low.y, other.low.y)},
            {maths::max(high.x, other.high.x), maths::max(high.y, other.high.y)}};
  }

  constexpr bool overlaps(const Box& other) const {
    return low.x <= other.high.x && high.x >= other.low.x && low.y <= other.high.y &&
           high.y >= other.low.y;
  }
  constexpr bool contains(Vec point) const { return overlaps({point, point}); }
};

}  // namespace tandem
