#pragma once

#include <tandem/core/vec.hpp>

namespace tandem {

/// An upright rectangle, edges included.
struct Box {
  Vec low;
  Vec high;

  static constexpr Box centred(Vec centre, Vec size) {
    return {centre - (size / 2), centre + (size / 2)};
  }
  /// From its low corner, which on a screen is the top left.
  static constexpr Box at(Vec low, Vec size) { return {low, low + size}; }
  static constexpr Box everything() { return {{-1e300, -1e300}, {1e300, 1e300}}; }
  static constexpr Box between(Vec a, Vec b) { return Box{a, a}.joined({b, b}); }

  constexpr Vec centre() const { return (low + high) / 2; }
  constexpr Vec size() const { return high - low; }

  constexpr Box moved(Vec by) const { return {low + by, high + by}; }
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
